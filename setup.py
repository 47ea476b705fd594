"""Builds the C parts. Where that fails, the install goes on with their Python twins."""

import sysconfig
from glob import glob

from setuptools import Extension, setup

# One build serves Python 3.11 and later, but a free-threaded Python has no stable interface.
is_stable = not sysconfig.get_config_var("Py_GIL_DISABLED")


def extension(name: str, folder: str) -> Extension:
    return Extension(
        name,
        sorted(glob(f"src/wordseek/{folder}/*.c")),
        depends=sorted(glob(f"src/wordseek/{folder}/*.h")),
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if is_stable else [],
        extra_compile_args=["-O3", "-fvisibility=hidden"],
        py_limited_api=is_stable,
        optional=True,
    )


setup(
    ext_modules=[
        extension("wordseek.search._kernel", "search/kernel"),
        extension("wordseek.model._letters", "model"),
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if is_stable else {},
)
