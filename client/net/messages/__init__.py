"""Every game message as a dataclass, declared once for the client, the sandbox and the capture reader.

from client.net import messages as m

data = m.encode_message(m.GetAndWieldItem(guid, location), sequence=1)
message = m.decode_message(data, from_client=True)
"""

# Importing a topic registers its messages, so all are needed here in any case.
# ruff: noqa: F403
from .admin import *
from .allegiance import *
from .appraisal import *
from .barber import *
from .chat import *
from .chess import *
from .combat import *
from .commerce import *
from .enums import *
from .envelope import *
from .housing import *
from .inventory import *
from .keys import *
from .login import *
from .magic import *
from .movement import *
from .naming import *
from .objects import *
from .patching import *
from .player import *
from .properties import *
from .quests import *
from .reasons import *
from .social import *
