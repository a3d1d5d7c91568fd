"""Parlance has no public address, so this recipe builds what you have:

    spack repo add CHECKOUT/packaging/spack
    spack install parlance

That clones the branch main of the checkout that this file is in. To build that checkout's working tree, or an unpacked
tarball, run `spack dev-build parlance@main` at its top instead. In a site's own repository, set `git` to your mirror.
"""

from pathlib import Path

# Spack wants its names imported in this way, and only Spack has them.
# flake8: noqa: F403,F405
# mypy: ignore-errors
from spack.package import *


class Parlance(CMakePackage):
    """A language for network benchmarks, which run on MPI or sockets and are predicted on simulated machines."""

    git = Path(__file__).resolve().parent.parent.parent.parent.parent.as_uri()

    version("main", branch="main")

    variant("otf2", default=False, description="Write OTF2 traces")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.25:", type="build")
    depends_on("pkgconfig", type="build")
    depends_on("java", type="build")
    # What the tool generates compiles only against a runtime of its own series.
    depends_on("antlr4-complete@4.13", type="build")
    depends_on("antlr4-cpp-runtime@4.13")
    depends_on("boost@1.74:", type="build")
    depends_on("cli11@2.1:", type="build")
    depends_on("nlohmann-json@3.11:", type="build")
    depends_on("fmt@9")
    depends_on("otf2@3:", when="+otf2")
    # `parlance run` compiles and links programs with these.
    depends_on("mpi", type=("build", "link", "run"))
    depends_on("hwloc@2:", type=("build", "link", "run"))

    def cmake_args(self) -> list[str]:
        jar = next(Path(self.spec["antlr4-complete"].prefix).rglob("*.jar"))
        return [
            self.define("PARLANCE_TESTS", False),
            # Its page needs npm's registry during the build.
            self.define("PARLANCE_STUDIO", False),
            self.define_from_variant("PARLANCE_OTF2", "otf2"),
            self.define("ANTLR4_TOOL", str(jar)),
            self.define("MPI_CXX_COMPILER", self.spec["mpi"].mpicxx),
            # Spack's compiler wrapper works only during the build.
            self.define("PARLANCE_PROGRAM_COMPILER", self.compiler.cxx),
        ]
