import sys

import pytest_asyncio
import pytest_lsp
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from tests.support.editor import Editor, write_shop


@pytest_lsp.fixture(
    config=ClientServerConfig([sys.executable, "-m", "rulec", "lsp"]), scope="session"
)
async def client(lsp_client: LanguageClient):
    lsp_client.registered = {}

    @lsp_client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
    def register(params):
        lsp_client.registered |= {one.method: one.register_options for one in params.registrations}

    await lsp_client.initialize_session(
        lsp.InitializeParams(client_capabilities("visual-studio-code"))
    )
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client, tmp_path):
    editor = Editor(client, write_shop(tmp_path / "my ゲーム"))
    yield editor
    for name in list(editor.buffers):
        editor.close(name)
    assert not client.messages
