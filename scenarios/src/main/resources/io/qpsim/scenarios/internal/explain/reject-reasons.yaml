# The reason in a REJ, under Linux's names without IB_CM_REJ_. InfiniBand defines further ones.
NO_QP:
  number: 1
  means: The peer has no QP for the connection.
  causes: It has reached its limit of QPs.
  cures: Close idle connections on the peer, and try again.
NO_RESOURCES:
  number: 3
  means: The peer lacks the resources for the connection.
  causes: It is short of memory, or of room in its adapter.
  cures: Try again later, or with fewer connections.
TIMEOUT:
  number: 4
  means: The sender gave up waiting for the next message of the exchange.
  causes: Datagrams were lost, the other side took too long to answer, or the connect was abandoned.
  cures: Check the link, and accept or reject promptly.
UNSUPPORTED:
  number: 5
  means: The peer does not support the request.
  causes: It asks for something that the peer's connection manager lacks.
  cures: Compare the REQ's fields with what the peer offers.
INVALID_COMM_ID:
  number: 6
  means: The message names a connection that the peer does not know.
  causes: The peer gave up or restarted before the answer came.
  cures: Answer requests sooner, and let the peer connect again.
INVALID_SERVICE_ID:
  number: 8
  means: Nothing listens on that service, which for rdma_cm is the port.
  causes: The port or the port space is wrong, or the server is not yet listening.
  cures: Check the port, and start the server first or try again.
  scenario: conformance/ib/cm-no-listener.yaml
INVALID_TRANSPORT_TYPE:
  number: 9
  means: The peer does not accept the REQ's kind of QP.
  causes: One end uses RC, and the other UC or XRC.
  cures: Use QPs of matching types.
STALE_CONN:
  number: 10
  means: The peer still has a connection with this QP number from this adapter. It ends that one with a DREQ.
  causes: The sender restarted, or used a QP again though its DREQ never reached the peer.
  cures: Try again. After a peer has restarted, end the old connections to it first.
  scenario: conformance/linux/stale-connection.yaml
INVALID_MTU:
  number: 26
  means: The peer cannot use the REQ's path MTU.
  causes: The MTU is more than the peer's port carries, or its code is not 1 to 5.
  cures: Connect with a smaller path MTU, or give both ports the same.
INSUFFICIENT_RESP_RESOURCES:
  number: 27
  means: The peer finds the number of responder resources too small.
  causes: One end wants more Reads and atomics outstanding than the other will serve.
  cures: Lower the initiator depth, or raise the other end's responder resources.
CONSUMER_DEFINED:
  number: 28
  means: The peer's application refused the connection.
  causes: It called reject, as for a wrong version in the private data or too many clients.
  cures: Read the private data of the REJECTED event, and the server's log.
  scenario: conformance/ib/cm-refused.yaml
