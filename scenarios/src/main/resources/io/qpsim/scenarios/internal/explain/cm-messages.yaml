# The datagrams of InfiniBand's connection manager.
REQ:
  means: >-
    Asks for a connection, with the sender's QP number, path, read depths, retry counts, and the first PSN that it
    expects.
  causes: The application connects. It is sent again until a REP or a REJ comes.
  cures: If nothing answers, see UNREACHABLE.
  scenario: conformance/ib/cm-datagrams.yaml
MRA:
  means: Says that a REQ or a REP has come, and asks for more time to answer.
  causes: The message came again while the application was still deciding.
  cures: None is needed, if the answer follows.
  scenario: conformance/linux/mra-extends-the-wait.yaml
REJ:
  means: Refuses a REQ or a REP, with a reason.
  causes: Nothing listens, the application rejected the request, or a parameter is unacceptable.
  cures: >-
    Look up the reason, as in: qpsim explain reason 8.
  scenario: conformance/ib/cm-no-listener.yaml
REP:
  means: Accepts a REQ, with the sender's QP number, read depths, and the first PSN that it expects.
  causes: The application accepts. It is sent again until an RTU comes, or the application calls rdma_notify.
  cures: None is needed.
  scenario: conformance/ib/cm-datagrams.yaml
RTU:
  means: >-
    Ready to use: confirms a REP, and completes the connection.
  causes: The connecting side has moved its QP to RTS.
  cures: None is needed. If it is lost, data still completes, and ESTABLISHED follows the REP that is sent again.
  scenario: conformance/ib/cm-datagrams.yaml
DREQ:
  means: Asks to end a connection.
  causes: The application disconnects.
  cures: Disconnect the other end too, so that its QP is flushed.
  scenario: conformance/verbs/disconnect.yaml
DREP:
  means: Answers a DREQ, even one for an unknown connection.
  causes: The peer disconnected, and this end's application has disconnected too, or destroyed its id.
  cures: If it is late, call rdma_disconnect as soon as DISCONNECTED comes.
  scenario: conformance/verbs/disconnect.yaml
SIDR_REQ:
  means: Asks which UD QP, with which Q_Key, serves a port.
  causes: The application connects in the UDP port space. It is sent again until a SIDR_REP comes.
  cures: If nothing answers, see UNREACHABLE.
  scenario: conformance/ib/sidr.yaml
SIDR_REP:
  means: Gives the UD QP behind a port, or says that nothing listens (status 1) or that the application refused (2).
  causes: The application accepts or rejects in the UDP port space.
  cures: For status 1, listen in the UDP port space first.
  scenario: conformance/ib/sidr-refused.yaml
