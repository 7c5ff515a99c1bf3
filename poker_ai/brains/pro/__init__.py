"""The strong brain. A policy maps the public state of a hand to a table of chances for all 1,326 holdings."""

from poker_ai.brains.pro.policy import Option, Policy, policy_for

__all__ = ["Option", "Policy", "policy_for"]
