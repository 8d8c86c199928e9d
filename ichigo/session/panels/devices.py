"""The attached devices. Each makes its own card."""

from ...machine import Card, Machine


def listed_devices(machine: Machine) -> list[str]:
    """Return the names of the devices to list. PanCake is not one while it has the main picture."""
    return [it for it in machine.devices if it != "pancake" or machine.look.display.on]


def cards_of(machine: Machine) -> dict[str, Card]:
    """Return the card of each listed device, by its name."""
    return {name: machine.devices[name].card() for name in listed_devices(machine)}
