from tests.kernel.plain import kernel_path  # noqa: F401
