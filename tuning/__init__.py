"""The scripts that fit and tune the brain. docs/guides/fitting.md says how to run them."""
