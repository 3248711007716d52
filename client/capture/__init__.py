"""Recorded traffic: reading pcap and pcapng files, and writing them."""
