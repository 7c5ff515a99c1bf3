"""The scripts that fit and tune the brain. docs/reference/brain.md says how to run them."""
