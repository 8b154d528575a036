"""Operating a lab in a browser, as a reader would."""

from jupyter_browser import centre
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
SETTLED = """async svg => {
    for (let last, now = svg.innerHTML; last !== now; last = now, now = svg.innerHTML)
        await new Promise(done => setTimeout(done, 200));
    return svg.innerHTML;
}"""


def picture_changes(lab, action):
    svg = lab.locator(".holoclust-picture svg")
    before = svg.evaluate(SETTLED)
    action()
    lab.page.wait_for_function("([svg, before]) => svg.innerHTML !== before", arg=[svg.element_handle(), before])
    svg.evaluate(SETTLED)
    expect(lab.locator(".holoclust-failed")).to_have_count(0)


def drag(page, mark, dx, dy):
    x, y = centre(mark)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=8)
    page.mouse.up()


def cells_of(page):
    return page.evaluate(
        "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
    )
