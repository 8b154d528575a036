"""The controls that labs are made of."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets

from ..build import METHODS
from ..draw.words import figure


def slider(label: str, low: float, high: float, value: float, step: float = 1, form: str = ".2f") -> Any:
    """Whole numbers if `step` is one."""
    if isinstance(step, int):
        return widgets.IntSlider(value, min=low, max=high, step=step, description=label)
    control = widgets.FloatSlider(min=low, max=high, step=step, description=label, readout_format=form)
    control.value = on_a_step(control, value)
    return control


def ladder(label: str, rungs: Iterable[float], value: float) -> Any:
    """A slider over chosen numbers, for a quantity that spans several powers of ten."""
    control = widgets.SelectionSlider(description=label, options=[(figure(rung), rung) for rung in rungs])
    control.value = on_a_step(control, value)
    return control


def two_digit_numbers(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)))
    return [number for power in powers for k in range(10, 100) if low <= (number := float(f"{k}e{power}")) <= high]


def round_step(span: float, steps: int) -> float:
    """1, 2 or 5 times a power of ten, such that `span` takes at least that many steps."""
    power = math.floor(math.log10(span / steps))
    return max(step for k in (1, 2, 5) if (step := float(f"{k}e{power}")) <= span / steps * 1.001)


def on_a_step(control: Any, value: Any) -> Any:
    """The nearest value at which a control can rest.

    Given any other, the browser would round it and send that back, undoing part of a drag in progress.
    """
    if isinstance(control, widgets.SelectMultiple) and isinstance(value, str):
        return (value,)
    if isinstance(control, widgets.SelectionSlider):
        return min((rung for _, rung in control.options), key=lambda rung: abs(rung - value))
    if isinstance(control, widgets.FloatSlider):
        return float(f"{round(value / control.step) * control.step:.10g}")
    return value


def choice(label: str, options: Iterable[str] | Mapping[str, Any], value: Any = None) -> Any:
    """A mapping gives the words shown for each value."""
    menu = widgets.Dropdown(
        description=label, options=list(options.items() if isinstance(options, Mapping) else options)
    )
    if value is not None:
        menu.value = value
    return menu


def tick(label: str) -> Any:
    return widgets.Checkbox(description=label, indent=False)


def method_choice(names: Iterable[str], value: str | None = None, label: str = "Method") -> Any:
    return choice(label, {METHODS[name].name: name for name in names}, value)
