# ibv_event_type.
CQ_ERR:
  printed: CQ error
  means: A completion queue overran, and is of no more use. Its QPs get QP_FATAL.
  causes: >-
    More completions came than the CQ holds before the application polled. Flushed requests count too, signalled or not.
  cures: Make the CQ as deep as all the work queues that use it together, and poll it sooner.
  scenario: conformance/verbs/cq-overrun.yaml
QP_FATAL:
  printed: local work queue catastrophic error
  means: A QP failed in a way that no completion reports.
  causes: >-
    Its CQ overran; or on iWARP it received a Terminate, sent one for anything but a protection error, or lost its
    connection.
  cures: Look up the Terminate's cause, or look for CQ_ERR. Then make a new connection.
  scenario: examples/bad-write.yaml
QP_REQ_ERR:
  printed: invalid request local work queue error
  means: A QP failed on an invalid request from its peer. cxgb3 raises it for any Terminate that it receives.
  causes: >-
    The peer used an operation that this QP's access flags do not enable, or sent a reserved opcode or packets out of
    order.
  cures: Enable the operation in qp_access_flags. On cxgb3, look up the Terminate's cause.
  scenario: conformance/ib/read-disabled.yaml
QP_ACCESS_ERR:
  printed: local access violation work queue error
  means: A QP failed on an access that its peer may not make.
  causes: >-
    The peer's Write, Read or atomic had a bad key, range or right. On InfiniBand and RoCE, also a misaligned atomic,
    too many Reads, or a bad XRC SRQ.
  cures: >-
    The fault is in the peer's request or in what this host advertised. Check the key, the address, the length and the
    region's rights.
  scenario: conformance/verbs/outside-the-region.yaml
COMM_EST:
  printed: communication established
  means: A QP in RTR got its first packet.
  causes: The peer's data came before the connection manager's RTU, or before the application moved the QP to RTS.
  cures: Move the QP to RTS, or call rdma_notify, so that it can send too.
  scenario: conformance/ib/before-rts.yaml
SQ_DRAINED:
  printed: send queue drained
  means: A QP in SQD has finished the sends that it had begun.
  causes: The application moved it to SQD with en_sqd_async_notify.
  cures: Change its attributes now, and move it back to RTS.
  scenario: conformance/ib/sqd.yaml
PATH_MIG:
  printed: path migrated
  means: A connection has moved to its alternate path. qpsim does not model alternate paths.
  causes: The primary path failed, or the application asked for the move.
  cures: Load a new alternate path, and arm it again.
PATH_MIG_ERR:
  printed: path migration request error
  means: A connection could not move to its alternate path. qpsim does not model alternate paths.
  causes: The peer's request to migrate does not match the alternate path that was loaded.
  cures: Load the same alternate path at both ends.
DEVICE_FATAL:
  printed: local catastrophic error
  means: The adapter has failed, with all its objects, or has been removed.
  causes: A fault of the hardware, the firmware or the bus. In qpsim, the fault device_fatal or device_removal.
  cures: Destroy everything, read the kernel log, and open the device again once it has been reset.
  scenario: conformance/verbs/device-fatal.yaml
PORT_ACTIVE:
  printed: port active
  means: A port has come up. In a scenario, only a step that names a port's event sees it.
  causes: The link was restored, or the subnet manager has set the port up.
  cures: Connect again where QPs have failed.
  scenario: conformance/linux/port-events.yaml
PORT_ERR:
  printed: port error
  means: A port has gone down, as under link_down. In a scenario, only a step that names a port's event sees it.
  causes: A cable, a switch or the peer's port failed, or was turned off.
  cures: Check the link. QPs survive an outage that is shorter than their retries.
  scenario: conformance/linux/port-events.yaml
LID_CHANGE:
  printed: LID change
  means: A port has a new LID. qpsim does not model subnet management.
  causes: The subnet manager assigned addresses again.
  cures: Query the port, and give the peers the new address.
PKEY_CHANGE:
  printed: P_Key change
  means: A port's P_Key table has changed. qpsim does not model subnet management.
  causes: The subnet manager changed the partitions.
  cures: Query the table, and check the index that each QP uses.
SM_CHANGE:
  printed: SM change
  means: A port has a new subnet manager. qpsim does not model subnet management.
  causes: The master failed, or handed over.
  cures: Query the port, and register again with the new one.
SRQ_ERR:
  printed: SRQ catastrophic error
  means: An SRQ has failed, and gives out no more receives. qpsim never raises it.
  causes: An error inside the adapter.
  cures: Destroy the SRQ and its QPs, and make them again.
SRQ_LIMIT_REACHED:
  printed: SRQ limit reached
  means: An SRQ has fewer receives than its armed limit. The limit is now 0.
  causes: Messages have used receives faster than the application posted them.
  cures: Post more, and set the limit again.
  scenario: conformance/ib/srq-limit.yaml
QP_LAST_WQE_REACHED:
  printed: last WQE reached
  means: A QP in ERR will take no more receives from its SRQ.
  causes: The QP failed, or was moved to ERR.
  cures: Poll its remaining completions; it is then safe to destroy.
  scenario: conformance/verbs/srq-keeps-its-receives.yaml
