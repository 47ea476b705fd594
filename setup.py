"""Builds the scan kernel. Where that fails, the install goes on with the Python engine."""

import sysconfig
from glob import glob

from setuptools import Extension, setup

# One build serves Python 3.11 and later, but a free-threaded Python has no stable interface.
is_stable = not sysconfig.get_config_var("Py_GIL_DISABLED")
kernel = Extension(
    "wordseek.search._kernel",
    sorted(glob("src/wordseek/search/kernel/*.c")),
    depends=sorted(glob("src/wordseek/search/kernel/*.h")),
    define_macros=[("Py_LIMITED_API", "0x030B0000")] if is_stable else [],
    extra_compile_args=["-O3", "-fvisibility=hidden"],
    py_limited_api=is_stable,
    optional=True,
)
options = {"bdist_wheel": {"py_limited_api": "cp311"}} if is_stable else {}
setup(ext_modules=[kernel], options=options)
