from client.net import messages as m
from client.world.entity import appearance_of
from importer.scene.camera import Camera
from importer.scene.models.actor import Actor
from tests.support.net.captures import from_server


def test_everything_in_a_real_login_draws_though_the_sample_lacks_its_models(sample, screen_of):
    messages = [m.decode_message(data, from_client=False) for data in from_server("gromnie/public_enter_world")]
    created = [message for message in messages if isinstance(message, m.CreateObject)]
    assert len(created) > 5
    screen, camera = screen_of(sample, view_distance=1), Camera.looking_at(0x77770001, (0, -4, 1), (0, 0, 0.5))
    empty = screen.show(camera).picture.tobytes()
    for obj in created:
        actor = Actor(obj.guid, obj.physics.setup, appearance_of(obj.model), camera.cell, scale=2.0)
        assert screen.show(camera, [actor]).picture.tobytes() != empty
