"""Fog that the server orders, and portal storms."""

from client.game.events import Notice
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.scene.lighting.daylight import FogOverride

_BLACK_FOG = FogOverride(0x000000, 40.0, 0x969696, 0.8)
# The retail client's values.
_FOGS: dict[int, FogOverride | None] = {
    m.EnvironChangeType.CLEAR: None,
    m.EnvironChangeType.RED_FOG: FogOverride(0x960000, 50.0, 0x960000, 0.4),
    m.EnvironChangeType.BLUE_FOG: FogOverride(0x320096, 50.0, 0x320096, 0.3),
    m.EnvironChangeType.WHITE_FOG: FogOverride(0x646464, 30.0, 0x646464, 0.4),
    m.EnvironChangeType.GREEN_FOG: FogOverride(0x1E6400, 50.0, 0x1E6400, 0.3),
    m.EnvironChangeType.BLACK_FOG: _BLACK_FOG,
    m.EnvironChangeType.BLACK_FOG_2: _BLACK_FOG,
}
_FADE_SECONDS = 2.0
_STORM_WARNING_SECONDS = 30.0
_PORTAL_STORM_SCRIPT = 0x73


class Environs(Subsystem):
    def reset(self) -> None:
        self._change: int = m.EnvironChangeType.CLEAR
        self._changed_at = 0.0
        self._storm_until = 0.0

    @property
    def fog(self) -> FogOverride | None:
        """It fades in, and clears at once."""
        fog = _FOGS[self._change]
        return fog and fog._replace(share=min(max(self.bus.now - self._changed_at, 0.0) / _FADE_SECONDS, 1.0))

    @property
    def is_radar_blank(self) -> bool:
        return self._change == m.EnvironChangeType.BLACK_FOG_2

    @property
    def is_storm_near(self) -> bool:
        return self.bus.now < self._storm_until

    @handles(m.AdminEnvirons)
    def _on_environs(self, message: m.AdminEnvirons) -> None:
        if message.change in _FOGS and message.change != self._change:
            if self.fog is None:
                self._changed_at = self.bus.now
            self._change = message.change

    @handles(m.PortalStormBrewing)
    def _on_brewing(self, message: m.PortalStormBrewing) -> None:
        self._warn("This area is getting too crowded - a Portal Storm is brewing.", message.extent, 0.0)

    @handles(m.PortalStormImminent)
    def _on_imminent(self, message: m.PortalStormImminent) -> None:
        self._warn("A Portal Storm is imminent - leave this crowded area!", message.extent, 1.0)

    @handles(m.PortalStorm)
    def _on_storm(self, _: m.PortalStorm) -> None:
        self._storm_until = 0.0
        self.bus.show("The Portal Storm has teleported you away from the crowded area!")

    @handles(m.PortalStormSubsided)
    def _on_subsided(self, _: m.PortalStormSubsided) -> None:
        self._storm_until = 0.0
        self.bus.publish(Notice("The Portal Storm has subsided.", is_error=False))

    def _warn(self, text: str, extent: float, intensity: float) -> None:
        """The client plays the effect, as retail's does. The warning is no error, or it would fail a bot's call."""
        self._storm_until = self.bus.now + _STORM_WARNING_SECONDS if extent > 0 else 0.0
        self.bus.publish(Notice(text, is_error=False))
        self.bus.publish(m.PlayEffect(self.bus.player_guid, _PORTAL_STORM_SCRIPT, intensity))
