"""The sandbox's state: its objects, its players and what they can see. No message is handled here."""
