"""Verifies each model's files, and optionally runs its self-test and a short load test on each device."""

import time
from collections.abc import Iterator, Mapping
from contextlib import closing

from benchside.bundle.bundle import Bundle
from benchside.bundle.manifest import MAIN_NETWORK
from benchside.bundle.store import ModelStore
from benchside.config import Config
from benchside.doctor.finding import Finding
from benchside.errors import BenchsideError, BundleError, DeviceError
from benchside.inference.network import Backend
from benchside.inference.options import Device
from benchside.inference.selftest import SelfTest
from benchside.runtime.progress import track_progress

_LOAD_TEST_DURATION_S = 1.0


def check_models(config: Config, store: ModelStore) -> tuple[list[Finding], dict[str, Bundle]]:
    """Return the findings for the models in `store`, and the intact bundles by name."""
    findings, intact_bundles = [], {}
    names = store.list_names()
    for name in names:
        try:
            bundle = store.open_current(name)
            bundle.verify()
        except (BundleError, OSError) as error:
            fix = f"add it again, or: benchside models rollback {name}; reinstall if it came with Benchside"
            findings.append(Finding("problem", "models.damaged", f"{name}: {error}", fix))
        else:
            intact_bundles[name] = bundle
            findings.append(Finding("ok", "models.intact", f"{name} {bundle.version} matches its checksums"))
    for name in sorted({*config.referenced_models} - {*names}):
        fix = f"benchside models add BUNDLE --name {name}, or name another in the config"
        findings.append(Finding("problem", "models.missing", f"there is no model named {name}", fix))
    return findings, intact_bundles


def run_self_tests(bundles: Mapping[str, Bundle], device: Device, config: Config) -> Iterator[Finding]:
    from benchside.inference.devices import open_backend  # OpenVINO is slow to import

    with closing(open_backend(device, precision=config.precision, wait=True)) as backend:
        for name in track_progress(bundles, f"Self-test on {device}", len(bundles)):
            try:
                yield Finding("ok", "self-test.passed", f"{name} {_run_load_test(backend, bundles[name])}")
            except BenchsideError as error:
                fix = "convert the model again; if all fail, the device is at fault"
                if device == "ncs2":
                    fix += ": try a powered hub, then another stick"
                yield Finding("problem", "self-test.failed", f"{name} on {device}: {error}", fix)


def _run_load_test(backend: Backend, bundle: Bundle) -> str:
    """Run the self-test of `bundle` and a load test on `backend`, and return a summary.

    A stick on an underpowered port passes single images but fails under load.
    """
    networks = backend.load(bundle)
    tests = {name: SelfTest(bundle, name) for name in networks}
    max_deviation = max(test.check_outputs(networks[name].infer(test.cases)) for name, test in tests.items())
    batch = tests[MAIN_NETWORK].cases[:1] * 4 * backend.thread_count
    inference_count, started_at = 0, time.perf_counter()
    while (elapsed_s := time.perf_counter() - started_at) < _LOAD_TEST_DURATION_S or not inference_count:
        outputs = networks[MAIN_NETWORK].infer(batch)
        inference_count += len(outputs)
    state = backend.get_state()
    backend.unload(bundle)
    # Failed stick inferences are silently retried on the CPU, so correct outputs alone prove nothing.
    if state.error:
        raise DeviceError(state.error)
    return (
        f"on {state.name} in {outputs[0].precision}: {max_deviation:.1%} from the reference, "
        f"{inference_count / elapsed_s:,.0f} inferences a second"
    )
