from client.net import messages as m


def test_friends_online_come_first(scripted):
    scripted.serve(m.FriendsUpdate([m.Friend(1, name="Ada"), m.Friend(2, name="Bo"), m.Friend(3, name="Cy")]))
    scripted.serve(m.FriendsUpdate([m.Friend(3, True, name="Cy")], 4), m.FriendsUpdate([m.Friend(1)], 2))
    assert [friend.name for friend in scripted.game.friends.all()] == ["Cy", "Bo"]
