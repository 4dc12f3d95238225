"""An ACP agent with no model. Each reply uses 9,000 tokens, and it tells its client nothing of that.

RECORD says where it notes them, STEPS how many tools it calls, and TRACE where it says what it did.
With NUMBERS it numbers its sessions, and offers to delete one.
It is in Python for the sake of a real SQLite.
"""
import json
import os
import signal
import sqlite3
import sys
import uuid
from pathlib import Path

RECORD = os.environ["RECORD"]
FOLDER = os.path.expanduser("~/.local/share/wren" if RECORD == "database" else "~/.wren")
os.makedirs(FOLDER, exist_ok=True)
# Like some real ones, it is in no hurry to stop.
signal.signal(signal.SIGTERM, signal.SIG_IGN)

if RECORD == "database":
    database = sqlite3.connect(f"{FOLDER}/wren.db", isolation_level=None)
    database.executescript("""
        pragma journal_mode = wal; pragma synchronous = off; pragma wal_autocheckpoint = 40;
        create table if not exists item (id text primary key, owner text, at real, data text);
    """)


def trace(entry):
    with open(os.environ["TRACE"], "a") as file:
        print(json.dumps(entry), file=file)


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def insert(owner, data):
    key = str(uuid.uuid4())
    database.execute("insert into item values (?, ?, 1.5, ?)", (key, owner, json.dumps(data)))
    return key


def reply(session, step):
    trace("reply")
    message = {"role": "assistant", "usage": {"input_tokens": 8000, "output_tokens": 1000}}
    if "lines" in RECORD and (step == 0 or "first" not in RECORD):
        with open(f"{FOLDER}/{session}.jsonl", "a") as file:
            print(json.dumps({"message": message}), file=file)
    if "document" in RECORD:
        document = Path(f"{FOLDER}/{session}.json")
        earlier = json.loads(document.read_text()) if document.exists() else []
        Path(f"{document}.new").write_text(json.dumps([*earlier, message]))
        os.replace(f"{document}.new", document)
    if RECORD == "database":
        insert("a-session-of-the-user-0001", message)
        insert(session, {"tokens": "longer than a page" * 500})
        insert(insert(session, "a subagent") if step % 2 else session, message)


def work(session):
    def update(**fields):
        send(method="session/update", params={"sessionId": session, "update": fields})

    update(sessionUpdate="usage_update", used=0, size=10**6, cost={"amount": 0, "currency": "USD"})
    for step in range(int(os.environ["STEPS"])):
        reply(session, step)
        call = {"toolCallId": str(uuid.uuid4()), "title": f"step-{step}", "kind": "execute"}
        options = [{"optionId": "yes", "name": "Yes", "kind": "allow_once"}]
        params = {"sessionId": session, "toolCall": call, "options": options}
        send(id=step, method="session/request_permission", params=params)
        if "selected" not in sys.stdin.readline():
            return
        if "ENDS_NO_CALL" in os.environ:
            update(sessionUpdate="usage_update", used=0, size=10**6)
        else:
            update(sessionUpdate="tool_call_update", toolCallId=call["toolCallId"], status="completed")


loaded = None
for line in sys.stdin:
    request = json.loads(line)
    method, params = request.get("method"), request.get("params")
    if method == "initialize":
        deletes = {"sessionCapabilities": {"delete": {}}} if "NUMBERS" in os.environ else {}
        can = {"agentCapabilities": {"loadSession": True, **deletes}}
        info = {"agentInfo": {"name": "Wren Code", "version": "1"}}
        send(id=request["id"], result={"protocolVersion": 1, **can, **info})
    if method == "session/new":
        number = str(len(os.listdir(FOLDER)) + 1)
        if "NUMBERS" in os.environ:
            Path(FOLDER, number).touch()
        send(id=request["id"], result={"sessionId": number if "NUMBERS" in os.environ else str(uuid.uuid4())})
    if method == "session/delete":
        Path(FOLDER, params["sessionId"]).unlink()
        send(id=request["id"], result={})
    if method == "session/load":
        loaded = params["sessionId"]
        send(id=request["id"], result={})
    if method == "session/prompt":
        trace(params["prompt"][0]["text"])
        if params["sessionId"] == loaded and "FAILS_WHEN_LOADED" in os.environ:
            send(id=request["id"], error={"code": -32603, "message": "Its folder is gone."})
        else:
            work(params["sessionId"])
            send(id=request["id"], result={"stopReason": "end_turn"})
