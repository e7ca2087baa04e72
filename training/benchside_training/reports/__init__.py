"""Human-readable output: HTML reports with their JSON, and sections of model cards."""
