"""Using a page as a person does: with the mouse, on what shows."""

import json


def settle(page):
    page.locator("body[aria-busy=false]").wait_for()


def press(page, selector):
    page.locator(selector).first.click()
    settle(page)


def press_button(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def spot(page, board, hex, toward=None):
    """Pan to a hex, and return where its centre is on the screen, or its side toward another."""
    ends = [each for each in board.to_plain()["hexes"] if each["hex"] in (hex, toward)]
    centre = [40 * sum(end[axis] for end in ends) / len(ends) for axis in "xy"]
    return page.evaluate(
        """([x, y]) => {
            const pane = document.getElementById("map"), { left, top, width, height } =
                pane.getBoundingClientRect();
            const find = () => new DOMPoint(x, y).matrixTransform(pane.firstChild.getScreenCTM());
            const [dx, dy] = [find().x - left - width / 2, find().y - top - height / 2];
            const hidden = Math.abs(dx) > width / 2 - 60 || Math.abs(dy) > height / 2 - 60;
            if (hidden) pane.scrollBy(dx, dy);
            return [find().x, find().y];
        }""",
        centre,
    )


def click_hex(page, board, hex):
    page.mouse.click(*spot(page, board, hex))
    settle(page)


def named(attribute, value):
    return f"[{attribute}={json.dumps(str(value))}]"


def click_action(page, state, action):
    """Play an action: on the map or in a box if it is about something there, or else by button."""
    version = page.locator("body").get_attribute("data-version")
    button = named("data-action", action)
    unit = state.units[action.target] if action.target in state.units.ids else None
    counter = named("data-unit", action.target)
    if action.verb.takes == "place" and action.target in state.board.grid:
        stepping = page.locator("#hex-by-hex")
        if stepping.is_visible() and stepping.is_checked() != (action.verb == "step"):
            stepping.click()
        click_hex(page, state.board, action.target)
    elif unit and unit.hex:
        click_hex(page, state.board, unit.hex)
    elif unit:
        press(page, f"#boxes {counter}")
    else:
        press(page, f"#decision {button}")
    for choice in (counter, button, named("data-confirm", action)):
        if page.locator(f"#popup {choice}").count():
            press(page, f"#popup {choice}")
    played = page.locator("body").get_attribute("data-version") != version
    assert played, f"{action}: {page.locator('#notice').inner_text()}"
