from zipfile import ZipFile

import tracer


def test_a_bad_entry_is_explained_and_a_change_withdraws_the_download():
    form = tracer.worksheet_form()
    form.fields["questions"].value = "<b>"
    form.preview()
    assert "&lt;b&gt;" in form.status.value and form.made is None
    form.fields["questions"].value, form.add.value = "", "lift"
    form.make()
    assert [entry.task.kind for entry in form.made.exam.variants[0].entries] == ["lift"]
    assert "download=" in form.status.value
    form.fields["paper"].value = "letter"
    assert form.status.value == form.pages.value == ""


def test_a_lecturer_uploads_previews_and_downloads(lab, tmp_path):
    (tmp_path / "shop.csv").write_text("tea,milk\ntea,milk,jam\ntea,jam\nmilk\n")
    page = lab.open("import tracer\ntracer.worksheet_form()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(tmp_path / "shop.csv")
    page.get_by_role("button", name="shop.csv").wait_for()
    page.get_by_role("button", name="Preview", exact=True).click()
    page.get_by_alt_text("Page 1").wait_for()
    page.get_by_role("button", name="Make the files").click()
    with page.expect_download() as download:
        page.get_by_text("Download everything").click()
    with ZipFile(download.value.path()) as archive:
        assert b'["jam", "milk", "tea"]' in archive.read("worksheets.json")
        assert archive.read("key-01.pdf").startswith(b"%PDF")
