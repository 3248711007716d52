"""The list of friends."""

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer

_FRIEND_ADDED, _FRIEND_REMOVED = 1, 2


def _friend(who: WorldObject) -> m.Friend:
    return m.Friend(who.guid, online=who.position is not None, name=who.name)


def friend_list(player: SandboxPlayer) -> m.Message:
    return m.FriendsUpdate(list(map(_friend, player.friends)))


@in_world(m.AddFriend)
def _add_friend(player: SandboxPlayer, request: m.AddFriend) -> None:
    friend = player.world.named(request.name)
    if friend is None or friend is player:
        player.inform("That character does not exist")
    elif friend in player.friends:
        player.inform("That character is already in your friends list")
    else:
        player.friends.append(friend)
        player.send(m.FriendsUpdate([_friend(friend)], _FRIEND_ADDED))
        player.inform(f"{friend.name} has been added to your friends list.")


@in_world(m.RemoveAllFriends)
def _remove_all_friends(player: SandboxPlayer, _: m.RemoveAllFriends) -> None:
    player.friends.clear()  # ACE sends no reply.


@in_world(m.RemoveFriend)
def _remove_friend(player: SandboxPlayer, request: m.RemoveFriend) -> None:
    friend = next((friend for friend in player.friends if friend.guid == request.guid), None)
    if friend is None:
        player.inform("That character is not in your friends list!")
        return
    player.friends.remove(friend)
    player.send(m.FriendsUpdate([_friend(friend)], _FRIEND_REMOVED))
    player.inform(f"{friend.name} has been removed from your friends list.")
