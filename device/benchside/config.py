"""The appliance's YAML config. docs/configuration.md describes each key."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, field

from benchside.errors import UsageError
from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.inference.options import AnalysisOptions, Device
from benchside.journal.retention import RetentionSettings
from benchside.kinds.scan.settings import DicomSettings
from benchside.kinds.scan.spec import VolumeOptions
from benchside.kinds.smear.capture.settings import CameraSettings
from benchside.kinds.smear.lis.settings import LisSettings
from benchside.kinds.smear.settings import SpecimenRules
from benchside.kinds.smear.spec import FieldOptions
from benchside.mqtt.settings import MqttSettings, TopicLevel
from benchside.storage.data_directory import NAME_PATTERN, DataDirectory

SYSTEM_CONFIG_PATH = Path("/etc/benchside/config.yaml")
DEFAULT_HTTP_ADDRESS = "127.0.0.1:8750"

Name = Annotated[str, Meta(pattern=NAME_PATTERN)]
Seconds = Annotated[float, Meta(gt=0, le=86_400)]


class _ConfigSection(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class WatchedDirectory(_ConfigSection, frozen=True, kw_only=True):
    """An instrument's output directory, which Benchside reads and never modifies."""

    name: Name
    path: Path
    model: Name
    fields: FieldOptions | None = None
    """Replaces the config's `fields` for this directory's images."""


class DirectoryScanSettings(_ConfigSection, frozen=True, kw_only=True):
    incomplete_s: Seconds = 60
    scan_s: Seconds = 2


class DiskSettings(_ConfigSection, frozen=True, kw_only=True):
    min_free_mib: Annotated[float, Meta(ge=1)] = 256


class WorkerSettings(_ConfigSection, frozen=True, kw_only=True):
    timeout_s: Seconds = 60
    tries: Annotated[int, Meta(ge=1, le=10)] = 3


class Config(_ConfigSection, frozen=True, kw_only=True):
    data: Path = Path("benchside-data")
    appliance: TopicLevel | None = None
    device: Device = "auto"
    precision: Literal["auto", "float", "int8"] = "auto"
    default_model: Name = "leukemia"
    models: Annotated[tuple[Name, ...], Meta(min_length=1)] | None = None
    http: str | bool = DEFAULT_HTTP_ADDRESS
    mqtt: MqttSettings = field(default_factory=MqttSettings)
    watch: tuple[WatchedDirectory, ...] = ()
    folders: DirectoryScanSettings = field(default_factory=DirectoryScanSettings)
    limits: Limits = DEFAULT_LIMITS
    disk: DiskSettings = field(default_factory=DiskSettings)
    retention: RetentionSettings = field(default_factory=RetentionSettings)
    worker: WorkerSettings = field(default_factory=WorkerSettings)
    fields: FieldOptions = field(default_factory=FieldOptions)
    volumes: VolumeOptions = field(default_factory=VolumeOptions)
    specimens: SpecimenRules = field(default_factory=SpecimenRules)
    camera: CameraSettings = field(default_factory=CameraSettings)
    lis: LisSettings | None = None
    dicom: DicomSettings | None = None

    @property
    def data_directory(self) -> DataDirectory:
        return DataDirectory(self.data.absolute())

    @property
    def referenced_models(self) -> list[str]:
        names = [self.default_model, self.camera.model, self.dicom.model if self.dicom else None]
        return [*filter(None, names), *(watch.model for watch in self.watch), *(self.models or ())]

    @property
    def options(self) -> AnalysisOptions:
        return AnalysisOptions(limits=self.limits, fields=self.fields, volumes=self.volumes)

    @property
    def watch_options(self) -> dict[str, AnalysisOptions]:
        """The options of each watched directory that has its own, by its name."""
        return {
            watch.name: msgspec.structs.replace(self.options, fields=watch.fields)
            for watch in self.watch
            if watch.fields
        }

    @property
    def page_address(self) -> tuple[str, int] | None:
        if self.http in (False, "off"):
            return None
        text = DEFAULT_HTTP_ADDRESS if self.http is True else str(self.http)
        host, _, port = text.rpartition(":")
        if not (port.isascii() and port.isdigit() and int(port) < 65536):
            raise _ConfigValueError(
                "http", f"cannot be {text!r}: write HOST:PORT, such as {DEFAULT_HTTP_ADDRESS}, or off"
            )
        return host.strip("[]") or "127.0.0.1", int(port)


class _ConfigValueError(UsageError):
    """The value of `key` has the correct type but is invalid."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.key = key


def resolve_config_path(path: Path | None) -> Path | None:
    """Return `path` if it is set, otherwise `SYSTEM_CONFIG_PATH` if that exists, otherwise None."""
    try:
        return path or (SYSTEM_CONFIG_PATH if SYSTEM_CONFIG_PATH.exists() else None)
    except PermissionError:
        raise UsageError(f"{SYSTEM_CONFIG_PATH} cannot be read; join the group benchside") from None


def load_config(path: Path | None = None, *, mqtt: dict[str, Any] | None = None, **overrides: Any) -> Config:
    """Load and validate the config at `path`, or the system config.

    `mqtt` and `overrides` hold command-line options. None means that the option was not passed.
    """
    path = resolve_config_path(path)
    config = Config()
    if path is not None:
        from benchside.storage.yaml_file import find_key_line, read_yaml

        config = read_yaml(path, Config)
        try:
            _validate_config(config)
        except _ConfigValueError as value_error:
            raise UsageError(f"{path}, line {find_key_line(path, value_error.key)}: {value_error}") from None
    if mqtt_overrides := {key: value for key, value in (mqtt or {}).items() if value is not None}:
        try:
            overrides["mqtt"] = msgspec.convert(
                msgspec.structs.asdict(config.mqtt) | mqtt_overrides, MqttSettings
            )
        except msgspec.ValidationError as error:
            raise UsageError(f"--mqtt: {error}") from None
    config = msgspec.structs.replace(config, **{key: value for key, value in overrides.items() if value})
    _validate_config(config)
    return config


def _validate_config(config: Config) -> None:
    config.page_address  # noqa: B018 (parsing the address is the check)
    if config.models and (missing_models := set(config.referenced_models) - set(config.models)):
        raise _ConfigValueError(
            "models",
            f"omits {', '.join(sorted(missing_models))}, which another key refers to",
        )
    data_path = config.data.resolve()
    for index, watch in enumerate(config.watch):
        if any(other.name == watch.name for other in config.watch[:index]):
            raise _ConfigValueError(f"watch[{index}].name", f"{watch.name!r} is used twice")
        path = watch.path.absolute()
        if path.is_relative_to(data_path) or data_path.is_relative_to(path):
            raise _ConfigValueError(f"watch[{index}].path", f"{path} overlaps the data directory {data_path}")
