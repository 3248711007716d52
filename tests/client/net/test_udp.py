import socket
from unittest.mock import Mock

import pytest

from client.net import udp
from client.net.errors import NetworkError


def test_a_windows_reset_does_not_hide_the_datagrams_behind_it():
    datagram = b"data", ("127.0.0.1", 9001)
    sock = Mock(recvfrom=Mock(side_effect=[ConnectionResetError(), datagram, BlockingIOError()]))
    assert list(udp.drain(sock)) == [datagram]


def test_a_failed_send_is_one_more_lost_packet():
    sock = Mock(sendto=Mock(side_effect=OSError("No buffer space available")))
    udp.send_or_drop(sock, b"data", ("127.0.0.1", 9000))
    sock.sendto.assert_called_once()


def test_a_name_that_is_not_found_is_explained(monkeypatch):
    monkeypatch.setattr(socket, "gethostbyname", Mock(side_effect=socket.gaierror()))
    with pytest.raises(NetworkError, match="'nowhere', could not be found"):
        udp.UdpPort("nowhere")


def test_reopening_changes_the_local_port():
    port = udp.UdpPort("127.0.0.1")
    before = port._local
    port.reopen()
    port.close()
    assert before[0] == port._local[0] == "127.0.0.1"
    assert before != port._local
