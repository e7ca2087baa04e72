"""Download, check and unpack the packages of a lock: conda archives by py-rattler, wheels by pip."""

import asyncio
import shutil
import subprocess
import tempfile
from pathlib import Path

import rattler
from rattler.package_streaming import download_to_path

from benchside.environments.lock import CondaPackage, EnvironmentLock, compute_file_sha256
from benchside.errors import ToolchainError
from benchside.runtime.progress import Progress, show_progress

PARALLEL_DOWNLOADS = 6


def download_conda_packages(lock: EnvironmentLock, package_directory: Path) -> None:
    """Download the archives missing from `package_directory`, and verify each against its pinned hash."""
    package_directory.mkdir(parents=True, exist_ok=True)
    missing = [package for package in lock.conda if not _is_intact(package, package_directory)]
    kilobytes = sum(package.size // 1000 for package in missing)
    with show_progress(f"Downloading the {lock.name} environment, kB", kilobytes) as bar:
        asyncio.run(_download_all(lock, missing, package_directory, bar))


def verify_conda_packages(lock: EnvironmentLock, package_directory: Path) -> None:
    """Raise `ToolchainError` if an archive in `package_directory` is missing or has the wrong hash."""
    for package in lock.conda:
        if not _is_intact(package, package_directory):
            raise ToolchainError(
                f"{package_directory / package.file} is missing or does not match its pinned hash"
            )


def link_conda_packages(
    lock: EnvironmentLock, package_directory: Path, prefix: Path, *, unpack_directory: Path
) -> None:
    """Install the verified archives into `prefix`, using `unpack_directory` as temporary storage."""
    records = [_build_repodata_record(lock, package, package_directory) for package in lock.conda]
    with show_progress(f"Unpacking the {lock.name} environment", total=len(records)) as bar:
        reporter = _LinkReporter(bar)  # type: ignore[abstract]  # the protocol's empty methods are its defaults
        try:
            asyncio.run(rattler.install(records, prefix, cache_dir=unpack_directory, reporter=reporter))
        except Exception as error:  # py-rattler's errors share no base class
            raise ToolchainError(f"cannot unpack the {lock.name} environment: {error}") from error
    shutil.rmtree(unpack_directory)


def run_pip(
    lock: EnvironmentLock,
    python: Path,
    variables: dict[str, str],
    arguments: list[str],
    *,
    inherited_fd: int | None = None,
) -> None:
    """Run the pip of `python` with `arguments` on exactly the pinned wheels. It inherits `inherited_fd`."""
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as requirements:
        requirements.write(lock.format_requirements())
        requirements.flush()
        command = [str(python), "-m", "pip", "--disable-pip-version-check", *arguments]
        command += ["--no-deps", "--only-binary=:all:", "--require-hashes", "-r", requirements.name]
        output_lines = []
        with (
            show_progress(f"Adding Python packages to the {lock.name} environment", len(lock.wheels)) as bar,
            subprocess.Popen(
                command,
                env=variables | {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                pass_fds=() if inherited_fd is None else (inherited_fd,),
            ) as pip,
        ):
            for line in pip.stdout or ():
                output_lines.append(line)
                bar.advance(line.startswith(("Collecting", "Processing")))
    if pip.returncode:
        raise ToolchainError(
            f"pip failed for the {lock.name} environment:\n{''.join(output_lines[-6:]).strip()}"
        )


class _LinkReporter(rattler.InstallerReporter):
    def __init__(self, bar: Progress) -> None:
        self._bar = bar

    def on_link_complete(self, index: int) -> None:
        self._bar.advance()


async def _download_all(
    lock: EnvironmentLock, missing: list[CondaPackage], package_directory: Path, bar: Progress
) -> None:
    # The user's rattler configuration may name a mirror or a proxy.
    client = rattler.Client.from_config(rattler.Config.load_from_default_locations("benchside"))
    channel = rattler.Channel(lock.channel).base_url
    semaphore = asyncio.Semaphore(PARALLEL_DOWNLOADS)

    async def download(package: CondaPackage) -> None:
        async with semaphore:
            try:
                await download_to_path(
                    client, f"{channel}{package.subdir}/{package.file}", package_directory / package.file
                )
            except Exception as error:  # py-rattler's errors share no base class
                raise ToolchainError(
                    f"cannot download {package.file} from {lock.channel}: {error}"
                ) from error
        if not _is_intact(package, package_directory):
            raise ToolchainError(f"{package.file} from {lock.channel} does not match its pinned hash")
        bar.advance(package.size // 1000)

    await asyncio.gather(*map(download, missing))


def _is_intact(package: CondaPackage, package_directory: Path) -> bool:
    path = package_directory / package.file
    return path.is_file() and compute_file_sha256(path) == package.sha256


def _build_repodata_record(
    lock: EnvironmentLock, package: CondaPackage, package_directory: Path
) -> rattler.RepoDataRecord:
    name, version, build = package.file.removesuffix(".conda").removesuffix(".tar.bz2").rsplit("-", 2)
    record = rattler.PackageRecord(
        name,
        version,
        rattler.BuildString(build),
        build_number=0,
        subdir=package.subdir,
        sha256=bytes.fromhex(package.sha256),
        size=package.size,
    )
    return rattler.RepoDataRecord(
        record,
        package.file,
        (package_directory / package.file).absolute().as_uri(),
        rattler.Channel(lock.channel).base_url,
    )
