"""What a notebook that has been run must show."""


def tagged(notebook, prefix):
    cells = notebook.cells
    return [c for c in cells if any(t.startswith(prefix) for t in c.metadata.get("tags", ()))]


def said(*cells):
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)


def assert_labs_are_pictures(notebook):
    for cell in tagged(notebook, "lab"):
        assert "image/jpeg" in cell.outputs[-1].data
        assert "Run this cell to use the lab" in said(cell)


def assert_nothing_is_claimed(notebook):
    assert all("Not attempted" in said(cell) for cell in tagged(notebook, "exercise:"))
    for cell in notebook.cells:
        if cell.cell_type == "code" and ("my_code(" in cell.source or ".use(" in cell.source):
            assert "Not your code yet" in said(cell)
    assert_labs_are_pictures(notebook)
