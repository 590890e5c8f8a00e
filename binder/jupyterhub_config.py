"""A school's JupyterHub: each user signs in with an account of this machine and lands in the app.

docs/hosting.md has the steps, and the HTTPS proxy that goes in front.
"""

import sys
from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821

# Passwords must not cross the network in the clear, so only a proxy on this machine can reach the hub.
c.JupyterHub.bind_url = "http://127.0.0.1:8000/"

c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"karzar"}

# Each server runs as its user's own account, which keeps users' files and kernels apart.
c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = [sys.executable, str(Path(__file__).resolve().with_name("hub_user.py"))]
c.Spawner.default_url = "/voila/render/karzar/app.ipynb?template=karzar"

# When the bell rings a whole class starts at once, and each start is slower.
c.Spawner.start_timeout = c.Spawner.http_timeout = 300
# Size it to the machine's memory. Past it, the hub asks a newcomer to try later.
c.JupyterHub.active_server_limit = 60
