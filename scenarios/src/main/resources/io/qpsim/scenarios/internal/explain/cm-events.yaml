# rdma_cm_event_type.
ADDR_RESOLVED:
  means: The peer's address has been mapped to a local device. A CmId has this event; the step connect hides it.
  causes: The application called rdma_resolve_addr.
  cures: Go on with rdma_resolve_route.
ADDR_ERROR:
  means: The peer's address could not be resolved. Nothing has been sent, and the QP is as it was.
  causes: No host has the address, which gives ETIMEDOUT; or no RDMA device has a route to it.
  cures: Check the address and the route.
  scenario: conformance/linux/absent-host.yaml
ROUTE_RESOLVED:
  means: A path to the peer has been found. A CmId has this event; the step connect hides it.
  causes: The application called rdma_resolve_route.
  cures: Make the QP, post receives, and connect.
ROUTE_ERROR:
  means: No path to the peer was found.
  causes: The subnet administrator did not answer, or knows no path.
  cures: Check the subnet manager, and that both ports share a partition.
  scenario: conformance/linux/stale-neighbour.yaml
CONNECT_REQUEST:
  means: A peer asks a listener to connect. The event has its private data, and the read depths that would suit it.
  causes: The peer connected.
  cures: Make a QP, post its receives, and accept; or reject. Do one or the other soon.
  scenario: conformance/verbs/connect.yaml
CONNECT_RESPONSE:
  means: The peer has accepted, and the id has no QP of its own.
  causes: The application manages its QP outside rdma_cm.
  cures: Move the QP to RTS, and call rdma_establish.
CONNECT_ERROR:
  means: Setting up the connection failed, other than by a refusal or a timeout.
  causes: >-
    The peer's MPA Reply was invalid, the next hop was unreachable, the adapter had no room, or the QP could not be
    moved to RTS.
  cures: >-
    Read the event's status: EPROTO points at the peer's stack, EHOSTUNREACH at the address, ENOMEM at the adapter's
    tables, and EINVAL at the QP or its parameters.
  scenario: conformance/cm/l6-mended.yaml
UNREACHABLE:
  means: The peer did not answer in time, or a datagram service refused. On InfiniBand and RoCE the QP is left alone.
  causes: >-
    The peer or the link is down, something drops the packets, or the peer's application neither accepts nor rejects.
  cures: Check the address and the link, and that the server handles its connect requests.
  scenario: conformance/verbs/request-unanswered.yaml
REJECTED:
  means: The peer refused the connection, or nothing listens. The QP goes to ERR.
  causes: The port is wrong, the server is not yet listening, or its application rejected the request.
  cures: >-
    Read the status and the private data. On InfiniBand and RoCE, reason 8 means no listener, 10 a stale
    connection, and 28 a refusal by the application.
  scenario: conformance/cm/nobody-listens.yaml
ESTABLISHED:
  means: The connection is ready.
  causes: The peer accepted, or confirmed our accept.
  cures: None is needed. On iWARP, let the connecting side send first, unless a ready-to-receive message was agreed.
  scenario: conformance/verbs/connect.yaml
DISCONNECTED:
  means: >-
    The connection has ended. On InfiniBand and RoCE it can come in place of ESTABLISHED, if the RTU was lost.
  causes: Either end disconnected; or on iWARP a Terminate or a reset ended it.
  cures: >-
    Disconnect this end too, and poll the flushed requests before you free their buffers. If nobody meant it, look at
    the async events.
  scenario: conformance/verbs/disconnect.yaml
DEVICE_REMOVAL:
  means: The adapter is going away.
  causes: Its driver is being unloaded, or the device was unplugged or reset.
  cures: Destroy the id and everything on that device.
  scenario: conformance/verbs/device-removal.yaml
MULTICAST_JOIN:
  means: A multicast group has been joined.
  causes: The application called rdma_join_multicast.
  cures: Make an address handle from the event, to send to the group.
MULTICAST_ERROR:
  means: A multicast group could not be joined, or has been lost.
  causes: The subnet administrator refused, or the subnet changed.
  cures: Leave the group, and join it again.
ADDR_CHANGE:
  means: The network device behind the id has a new hardware address.
  causes: A bonded interface failed over to another port.
  cures: Connect again, to use the new port.
  scenario: conformance/verbs/device-failover.yaml
TIMEWAIT_EXIT:
  means: Packets of the old connection can no longer be in the network, so its QP may be used again.
  causes: The wait after a disconnect on InfiniBand or RoCE is over.
  cures: None is needed.
  scenario: conformance/verbs/disconnect.yaml
