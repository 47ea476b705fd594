"""Installs conda-forge packages where there is no micromamba: FOLDER PLATFORM PACKAGE..."""

import asyncio
import sys

import rattler


async def create(folder: str, platform: str, *packages: str) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        platforms=[platform, "noarch"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, folder, show_progress=False)


asyncio.run(create(*sys.argv[1:]))
