"""Python's values as a level file spells them."""

from collections.abc import Iterable, Mapping

from ._hints import Settings, SettingValue


def assignments(settings: Settings | None) -> list[str]:
    if settings is None:
        return []
    if not isinstance(settings, Mapping):
        raise TypeError(f'settings are like {{"actor.gravity": 0.25}}, not {settings!r}')
    return [f"{name}={_spell(value)}" for name, value in settings.items()]


def _spell(value: SettingValue) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    if isinstance(value, str | int) or not isinstance(value, Iterable):
        return str(value)
    return ", ".join(_spell(part) for part in value)
