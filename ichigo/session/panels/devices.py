"""The attached devices. Each makes its own card."""

from ...machine import Card, Machine


def listed_devices(machine: Machine) -> list[str]:
    """Leave PanCake out while it has the main picture."""
    return [it for it in machine.devices if it != "pancake" or machine.look.display.on]


def cards_of(machine: Machine) -> dict[str, Card]:
    return {name: machine.devices[name].card() for name in listed_devices(machine)}
