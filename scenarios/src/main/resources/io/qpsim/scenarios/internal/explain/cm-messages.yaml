# The datagrams of InfiniBand's connection manager.
REQ:
  means: >-
    Asks for a connection, with the sender's QP number, path, read depths, retry counts, and the first PSN that it
    expects.
  causes: The application connects. It is sent again until a REP or a REJ comes.
  cures: If nothing answers, see UNREACHABLE.
  scenario: conformance/ib/cm-datagrams.yaml
MRA:
  means: Says that a REQ or a REP has come, and asks for more time to answer. qpsim never sends it.
  causes: The application is slow to accept.
  cures: None is needed, if the answer follows.
REJ:
  means: Refuses a REQ or a REP, with a reason.
  causes: Nothing listens, the application rejected the request, or a parameter is unacceptable.
  cures: >-
    Look up the reason, as in: qpsim explain reason 8.
  scenario: conformance/ib/cm-no-listener.yaml
REP:
  means: Accepts a REQ, with the sender's QP number, read depths, and the first PSN that it expects.
  causes: The application accepts. It is sent again until an RTU or data comes.
  cures: None is needed.
  scenario: conformance/ib/cm-datagrams.yaml
RTU:
  means: >-
    Ready to use: confirms a REP, and completes the connection.
  causes: The connecting side has moved its QP to RTS.
  cures: None is needed. If it is lost, the first data does as well.
  scenario: conformance/ib/cm-datagrams.yaml
DREQ:
  means: Asks to end a connection.
  causes: The application disconnects.
  cures: Disconnect the other end too, so that its QP is flushed.
  scenario: conformance/verbs/disconnect.yaml
DREP:
  means: Answers a DREQ, even one for an unknown connection.
  causes: The peer disconnected.
  cures: None is needed.
  scenario: conformance/verbs/disconnect.yaml
