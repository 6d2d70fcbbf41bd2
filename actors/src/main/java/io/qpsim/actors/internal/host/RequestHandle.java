package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.cm.Request;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.ConnectRequest;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QueuePair;
import io.qpsim.wire.Bytes;

/** A connection request. A call that is refused at once leaves it unanswered. */
final class RequestHandle extends Handle implements ConnectRequest {
    private final Request request;

    RequestHandle(HostActor host, Request request) {
        super(host);
        this.request = request;
    }

    @Override
    public Call accept(QueuePair qp, ConnectOptions options) {
        requireUnanswered();
        Call call = sibling(qp, QpHandle.class).cmId.accept(request, options);
        host.unanswered.remove(this);
        return call;
    }

    @Override
    public Call reject(Bytes privateData) {
        requireUnanswered();
        Checks.requireWithin(privateData.length(), 0, request.roomToReject(), "the size of private data");
        host.unanswered.remove(this);
        PendingCall call = new PendingCall(host).about(request.connection());
        request.endpoint()
                .tell(
                        new EndpointMessage.Reject(privateData, call),
                        host.called(
                                host.site().origin().withConnection(request.connection()),
                                new HostEvent.Called("reject")));
        return call;
    }

    private void requireUnanswered() {
        host.checkCaller();
        Checks.require(host.unanswered.contains(this), Errno.EINVAL, "the request has been answered");
    }

    @Override
    String kind() {
        return "connection request";
    }
}
