"""`gamelab build --site` and `--slides`: the lessons as pages that need no kernel or network."""
