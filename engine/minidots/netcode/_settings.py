"""What a game may tune, and what netcode measures."""

from collections import deque
from dataclasses import dataclass, field

from minidots import Entity
from minidots.netcode._wire import MTU, OVERHEAD

COMMAND_HISTORY = 128  # Ticks.


@dataclass(frozen=True)
class NetCodeConfig:
    """Unity's `ClientServerTickRate`, `ClientTickRate` and time-outs. Clients take both rates from the server."""

    simulation_tick_rate: int = 60
    network_tick_rate: int = 0  # Snapshots a second. 0 means one for each tick.
    snapshot_size: int = MTU  # The most bytes in one. Ghosts that do not fit wait for a later one.
    delta_compression: bool = True
    target_command_slack: int = 2
    num_additional_commands_to_send: int = 2
    interpolation_time_net_ticks: int = 2
    max_extrapolation_time_sim_ticks: int = 20
    max_predict_ahead_time_ms: int = 1000
    correction_threshold: float = 0.01  # A rollback that moves a ghost further than this counts as a correction.
    heartbeat_ms: int = 500
    handshake_timeout_ms: int = 5000
    disconnect_timeout_ms: int = 5000

    def __post_init__(self) -> None:
        limits = {
            "simulation_tick_rate": (1, 240),
            "network_tick_rate": (0, self.simulation_tick_rate),
            "snapshot_size": (OVERHEAD + 21, MTU),
            "target_command_slack": (0, 16),
            "num_additional_commands_to_send": (0, 16),
        }
        for name, value in vars(self).items():
            low, high = limits.get(name, (0, 1_000_000))
            if not low <= value <= high:
                raise ValueError(f"{name} must be from {low} to {high:,}, but is {value}.")

    @property
    def snapshot_interval(self) -> int:
        """Ticks from one snapshot to the next."""
        return round(self.simulation_tick_rate / (self.network_tick_rate or self.simulation_tick_rate))


class Meter:
    """A running total of bytes, and how many of them came within the last second."""

    def __init__(self) -> None:
        self.total = self.per_second = self.packets = 0
        self._recent: deque[tuple[float, int]] = deque()

    def add(self, now: float, size: int) -> None:
        self.total += size
        self.per_second += size
        self.packets += 1
        self._recent.append((now, size))

    def expire(self, now: float) -> None:
        while self._recent and self._recent[0][0] < now - 0.9999:
            self.per_second -= self._recent.popleft()[1]


@dataclass
class NetworkStatistics:
    """One world's measurements. Bytes are whole packets, without the 28 that UDP and IP would add to each."""

    sent: Meter = field(default_factory=Meter)
    received: Meter = field(default_factory=Meter)
    damaged_packets: int = 0
    resent_rpcs: int = 0
    snapshot_bytes: int = 0  # Of the latest snapshot.
    snapshot_ghosts: int = 0  # How many it held.

    # The server's.
    deferred_ghosts: int = 0  # Those that the latest snapshot had no room for.
    missing_commands: int = 0  # Times that a tick had to repeat an older input.

    # A client's.
    rtt_ms: float = 0.0
    jitter_ms: float = 0.0
    stale_snapshots: int = 0  # Dropped because a newer one, or a copy, had arrived.
    predicted_ticks: int = 0  # Runs of the prediction loop in the latest frame.
    replayed_ticks: int = 0  # The same, in the latest frame that rolled back. 0 while nothing is predicted.
    corrections: int = 0
    prediction_errors: dict[Entity, float] = field(default_factory=dict)  # How far the latest rollback moved each.

    @property
    def bytes_per_second(self) -> int:
        """Sent and received together, over the last second."""
        return self.sent.per_second + self.received.per_second
