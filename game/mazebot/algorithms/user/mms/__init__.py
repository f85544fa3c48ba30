"""Run a program that was written for mms, the micromouse simulator by Mack (mackorone/mms)."""
