"""Speech, tells and channels, chat commands, squelches and abuse reports."""
