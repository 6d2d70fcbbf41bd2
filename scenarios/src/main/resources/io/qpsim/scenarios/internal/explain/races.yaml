# The races of the Chelsio connection manager: F were fixed in cxgb3, G in cxgb4, and L are still in the last cxgb3.
default:
  cures: None is needed in qpsim, where every profile has the fix. A driver of your own should handle this order too.
F1:
  means: A CLOSE_CON_RPL that comes when the endpoint is already DEAD is ignored. Early cxgb3 crashed.
  causes: We send a FIN, and the peer's reset overtakes its acknowledgement.
F2:
  means: A graceful disconnect in ABORTING is ignored. Early cxgb3 crashed.
  causes: The application disconnects just after the connection manager has aborted.
  scenario: conformance/cm/f2-disconnect-while-aborting.yaml
F3:
  means: A timer that fires in ABORTING draws only a warning. Early cxgb3 crashed.
  causes: An abrupt disconnect while the endpoint's timer runs.
F4:
  means: Two graceful disconnects make one FIN. Early cxgb3 asked for two, and entered MORIBUND too soon.
  causes: The application disconnects while a Terminate closes the connection too.
  scenario: conformance/cm/f4-two-graceful-disconnects.yaml
F5:
  means: >-
    When the timer fires, the endpoint enters ABORTING at once. Early cxgb3 passed through CLOSING, from which a close
    could move it on.
  causes: A close message comes between the timeout and the abort.
  scenario: conformance/cm/f5-fin-meets-the-timer.yaml
F6:
  means: An RDMA_TERMINATE outside FPDU_MODE is ignored. Early cxgb3 used a QP that it no longer had.
  causes: The endpoint loses its QP while the message waits in the queue.
  scenario: conformance/cm/f6-terminate-meets-an-abort.yaml
F7:
  means: A peer's abort reads and changes the endpoint's state in one step. Early cxgb3 could act on a stale state.
  causes: The application disconnects while a reset is being handled.
  scenario: conformance/cm/f7-abort-meets-a-disconnect.yaml
F8:
  means: An accept after the peer's abort fails with ECONNRESET, and frees the endpoint. Early cxgb3 leaked it.
  causes: The peer resets between the connect request and the accept.
  scenario: conformance/cm/f8-accept-after-abort.yaml
G1:
  means: Of a start-up timeout and the MPA frame that it waited for, only one takes effect. Before the fix, both did.
  causes: The timer expires and is queued, and the frame is handled first.
G2:
  means: Expired timers are handled however busy the adapter is. Before the fix, they could starve.
  causes: A steady stream of CPL messages.
G3:
  means: Streaming data in FPDU_MODE does not hang the connection manager. Before the fix, it deadlocked.
  causes: The change of the QP's state disconnects while the endpoint is locked.
L1:
  means: >-
    cxgb3 hits a kernel assertion if the application accepts or rejects while the peer's close is under way. cxgb4
    returns ECONNRESET.
  causes: A client gives up after its MPA Request, and the server answers before the close is over.
  cures: An application cannot rule it out; answering at once narrows the gap. The standard profile has the fix.
  scenario: conformance/cm/l1-accept-after-peer-close.yaml
L2:
  means: >-
    cxgb3 stops its start-up timer on any part of an MPA frame, and then waits for the rest for ever. cxgb4 keeps the
    timer running.
  causes: The peer dies or stalls in the middle of its Request or Reply.
  cures: Peers should send the frame in one segment. The standard profile has the fix.
  scenario: conformance/cm/l2-partial-request.yaml
L3:
  means: cxgb3 drops a request that finds the backlog full, but keeps its endpoint and hwtid. cxgb4 aborts it.
  causes: More clients connect at once than the backlog holds, before the application takes their requests.
  cures: Raise the backlog, and take requests promptly. The standard profile has the fix.
  scenario: conformance/cm/l3-full-backlog.yaml
L4:
  means: >-
    cxgb3 leaves a connection with no timer and no owner if its request completes after the listener has gone. cxgb4
    aborts it.
  causes: The listener is destroyed between a client's SYN and its MPA Request.
  cures: Stop the clients before you stop listening. The standard profile has the fix.
  scenario: conformance/cm/l4-listener-gone.yaml
L5:
  means: cxgb3 runs no timer while a request waits for the application. cxgb4 times out and aborts.
  causes: The application neither accepts nor rejects a connect request.
  cures: Answer every request, and reject those that you do not want. The standard profile has the fix.
  scenario: conformance/cm/l5-request-unanswered.yaml
L6:
  means: cxgb3 never answers a connect whose ARP fails, and leaks its atid. cxgb4 reports EHOSTUNREACH.
  causes: The address belongs to no host.
  cures: Give connects a deadline of your own. The standard profile has the fix.
  scenario: conformance/cm/l6-arp-failure.yaml
L7:
  means: >-
    cxgb3 leaks a reference to the listener when a connection is reset during its TCP handshake. cxgb4 drops the
    reference.
  causes: A client resets after its SYN, as a port scanner does.
  cures: An application cannot rule it out. The standard profile has the fix.
  scenario: conformance/cm/l7-abort-while-connecting.yaml
