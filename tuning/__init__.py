"""The scripts that fit and tune the brain. docs/brain.md says how to run them."""
