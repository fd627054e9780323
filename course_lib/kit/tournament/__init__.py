"""`gamelab tournament`: a round robin among students' agents and ours."""
