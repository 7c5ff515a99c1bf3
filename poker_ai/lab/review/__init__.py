"""Recorded hands, gone over: how like their players a brain chooses, and what their mistakes cost."""
