"""The screens shown before entering the world."""
