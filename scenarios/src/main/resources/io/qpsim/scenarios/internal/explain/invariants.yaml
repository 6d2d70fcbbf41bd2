# The checks that are on in every run.
retired_once:
  means: Each work request is retired exactly once, and in order.
  causes: No application, peer or fault should be able to break it, so it is a bug in qpsim.
  cures: Please report it, with the scenario and the seed.
memory_access:
  means: No byte is placed or read outside a region that permits it.
  like: retired_once
legal_state:
  means: Endpoints and QPs move only along their state tables.
  like: retired_once
driver_assertion:
  means: The connection manager meets no case in which the Chelsio driver has a kernel assertion.
  causes: >-
    Under a cxgb3 profile, the driver's fault L1. A cpl fault can also give the driver a message that it does not
    expect.
  cures: >-
    Try the standard profile, which has the fixes of cxgb4. If the break is what you are testing, name it under
    expect.invariant.
  scenario: conformance/cm/l1-accept-after-peer-close.yaml
nothing_after_terminate:
  means: No FPDU follows a Terminate on its stream.
  like: retired_once
connect_answered:
  means: Each connect gets exactly one answer.
  causes: >-
    Under a cxgb3 profile, the driver's fault L6: a connect whose ARP fails is forgotten.
  cures: >-
    Give connects a deadline of your own, or try the standard profile. If the break is what you are testing, name it
    under expect.invariant.
  scenario: examples/driver-leak.yaml
startup_timer:
  means: When the network is idle, no endpoint waits in MPA start-up without a timer.
  causes: Under a cxgb3 profile, one of the driver's faults L2 to L5.
  cures: >-
    Look those up, or try the standard profile. If the break is what you are testing, name it under expect.invariant.
  scenario: conformance/cm/l2-partial-request.yaml
freed_once:
  means: No atid, stid or hwtid is freed twice.
  like: retired_once
no_leak:
  means: No TID, endpoint or listener is held once the application has let go of everything.
  causes: >-
    Under a cxgb3 profile, the driver's fault L7. A cpl fault that takes away one of a pair of aborts also leaves its
    endpoint behind.
  cures: >-
    Try the standard profile, without cpl faults. If the break is what you are testing, name it under expect.invariant.
  scenario: conformance/cm/l7-abort-while-connecting.yaml
lossless:
  means: A link with PFC and the headroom that it needs drops nothing, unless a fault has hit it or its pauses.
  causes: A bug in qpsim.
  cures: Keep the scenario and its seed, and report them.
frames_accounted:
  means: Every frame that enters a network is delivered, dropped with a reason, or still on its way.
  like: lossless
no_deadlock:
  means: No cycle of links holds itself back for good, by pauses or for want of credit.
  causes: Routes that form a cycle, under enough load to fill each of its queues. The failure names the cycle.
  cures: Route without a cycle, or give the network a watchdog, as network.pfc.watchdog.
  scenario: network/deadlock.yaml
