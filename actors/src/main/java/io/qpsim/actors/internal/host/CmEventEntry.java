package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CmId;
import io.qpsim.verbs.ConnectRequest;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import java.util.Optional;
import java.util.OptionalInt;

/** A connection event as the application sees it. */
record CmEventEntry(
        CmNews.Reported reported,
        ConnectionId connection,
        Optional<ConnectRequest> request,
        Optional<CmId> id,
        Optional<CmId> listener)
        implements CmEvent {
    static CmEventEntry of(CmNews.Reported reported, ConnectionId connection) {
        return new CmEventEntry(reported, connection, Optional.empty(), Optional.empty(), Optional.empty());
    }

    static CmNews.Reported reportOf(Request request) {
        return new CmNews.Reported(
                CmEventType.CONNECT_REQUEST, Errno.SUCCESS, request.shown(), OptionalInt.empty(), request.attributes());
    }

    CmEventEntry as(CmNews.Reported other) {
        return new CmEventEntry(other, connection, request, id, listener);
    }

    @Override
    public CmEventType type() {
        return reported.type();
    }

    @Override
    public Errno status() {
        return reported.status();
    }

    @Override
    public OptionalInt rejectReason() {
        return reported.rejectReason();
    }

    @Override
    public QpAttributes attributes() {
        return reported.attributes();
    }

    @Override
    public Bytes privateData() {
        return reported.shown().privateData();
    }

    @Override
    public int ird() {
        return reported.shown().ird();
    }

    @Override
    public int ord() {
        return reported.shown().ord();
    }

    @Override
    public String describe() {
        int unpadded = privateData().length();
        while (unpadded > 0 && privateData().u8(unpadded - 1) == 0) {
            unpadded--;
        }
        return type()
                + (status() == Errno.SUCCESS ? "" : " " + status())
                + (rejectReason().isPresent() ? ", reason " + rejectReason().getAsInt() : "")
                + (unpadded == 0 ? "" : " with private data " + privateData().slice(0, unpadded));
    }
}
