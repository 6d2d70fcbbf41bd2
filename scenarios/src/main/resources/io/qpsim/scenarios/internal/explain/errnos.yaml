# `printed` is glibc's strerror.
EPERM:
  printed: Operation not permitted
  means: The operation is not permitted.
  causes: On real hardware, a call that needs a privilege, such as making a raw packet QP.
  cures: Look at which call failed; ordinary verbs need no privilege.
ENOENT:
  printed: No such file or directory
  means: There is no such file, or no host of that name.
  causes: >-
    The command of an exec is not on PATH or in its folder; or a program looks up a name that no simulated host has.
  cures: Check the path, which counts from the scenario's folder, and the names of the hosts.
EIO:
  printed: Input/output error
  means: The adapter has failed or been removed, or gave a status that has no errno of its own.
  causes: The faults device_fatal and device_removal; or a cpl fault.
  cures: After DEVICE_FATAL or DEVICE_REMOVAL, destroy every object and start again.
ENOEXEC:
  printed: Exec format error
  means: The file is not a program that qpsim can run.
  causes: It is not executable, is linked statically, is set-user-ID, or is not for x86-64.
  cures: Link it dynamically and make it executable. The message says which applies.
EAGAIN:
  printed: Resource temporarily unavailable
  means: There is nothing yet.
  causes: A call that does not block found no event, connection or data.
  cures: Wait with poll or epoll, and call again.
ENOMEM:
  printed: Cannot allocate memory
  means: A queue or a table is full. It seldom means that memory has run out.
  causes: >-
    More requests are posted than the queue is deep. An unsignaled request keeps its place until a later signaled one is
    polled.
  cures: Signal a request now and then, and poll its CQ; or make the queue deeper.
EFAULT:
  printed: Bad address
  means: An address is bad.
  causes: Inline data, or memory to register, is not where the call says.
  cures: Check the address and the length, and that the buffer has not been freed.
EBUSY:
  printed: Device or resource busy
  means: The object is in use.
  causes: A PD, CQ, SRQ or region is destroyed before the objects that use it.
  cures: Destroy in the reverse order of creation, with QPs and windows first.
EEXIST:
  printed: File exists
  means: The object exists already.
  causes: An XRC domain is opened exclusively, but its file has one.
  cures: Open it without O_EXCL, or use another file.
ENODEV:
  printed: No such device
  means: The adapter is gone, or no adapter has the address.
  causes: An id is used after DEVICE_REMOVAL.
  cures: Destroy the id, and make another.
EINVAL:
  printed: Invalid argument
  means: An argument is bad, or the call comes in the wrong state.
  causes: >-
    A send is posted before RTS; an attribute mask does not fit the QP's transition; or a size, a count of SGEs or
    private data is over its limit.
  cures: Read the reason that qpsim prints beside the errno. Post sends only after ESTABLISHED.
ENOSYS:
  printed: Function not implemented
  means: The adapter does not implement it.
  causes: A connection to the host's own address under cxgb3; or an unknown option of rdma_set_option.
  cures: Use another profile, or do without the feature.
EPROTO:
  printed: Protocol error
  means: The peer broke the protocol.
  causes: On iWARP, its MPA start-up frame has a wrong key, revision or length.
  cures: Check that the port is an iWARP listener's, and that both ends allow the same MPA revision.
EOVERFLOW:
  printed: Value too large for defined data type
  means: A value is too large.
  causes: A number or a length does not fit where it must go. No call of qpsim's gives it.
  cures: Lower the value.
EOPNOTSUPP:
  printed: Operation not supported
  means: The transport, the profile or the object does not support it.
  causes: A QP type or an operation that the adapter lacks, such as UD on iWARP; or a call that qpsim does not model.
  cures: Choose another transport or profile. docs/transports.md lists what is not modelled.
EADDRINUSE:
  printed: Address already in use
  means: The port is taken.
  causes: Another listener or id of the host is bound to it; or, in a live run, another process.
  cures: Use another port, or close the first listener.
EADDRNOTAVAIL:
  printed: Cannot assign requested address
  means: No such address or port is to be had.
  causes: >-
    The address is not this host's, every local port is in use, or the id has not joined the group that it leaves.
  cures: Bind to the host's own address or to the wildcard, and destroy the ids that you no longer need.
ENETUNREACH:
  printed: Network is unreachable
  means: No route leads to the address.
  causes: An address handle pairs a GID for IPv4 with one for IPv6.
  cures: Choose a GID index of the same family as the peer's GID.
ECONNRESET:
  printed: Connection reset by peer
  means: The peer reset the connection.
  causes: It aborted, crashed and came back, or gave up before the accept. cxgb3 also reports a refused connect so.
  cures: Look for an earlier failure at the peer, and connect again with a new id.
EISCONN:
  printed: Transport endpoint is already connected
  means: The connection is established already.
  causes: A second connect, or a notification of establishment that comes after ESTABLISHED.
  cures: Use a new id for each connection. After rdma_notify it is harmless.
ENOTCONN:
  printed: Transport endpoint is not connected
  means: There is no connection.
  causes: A call that needs one comes before ESTABLISHED, or after the connection has ended.
  cures: Wait for ESTABLISHED, and stop using the connection at DISCONNECTED.
ETIMEDOUT:
  printed: Connection timed out
  means: No answer came in time.
  causes: No host has the address, a link is down, or the peer's application neither accepts nor rejects.
  cures: Check the address and the faults, and answer every connect request.
ECONNREFUSED:
  printed: Connection refused
  means: Nothing listens, or the peer rejected the request.
  causes: The port is wrong, the client connects before the server listens, or the server calls reject.
  cures: Listen first, or let the client try again with a new id.
EHOSTUNREACH:
  printed: No route to host
  means: No host has the address.
  causes: The address is wrong, or its neighbour entry is stale and ARP fails.
  cures: Check the address against those of the hosts.
