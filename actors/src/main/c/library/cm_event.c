/* Event channels, and the events of connection ids. */
#include "cm.h"

#include <unistd.h>

struct event {
    struct rdma_cm_event cm;
    /* The id that cannot be destroyed until this is acknowledged: for a request, the listener. */
    struct id *owner;
    /* That of a synchronous id, which we acknowledge ourselves. */
    bool is_ours;
    uint8_t private_data[UINT8_MAX];
};

struct rdma_event_channel *rdma_create_event_channel(void)
{
    ENTER;
    int fd = open_descriptor(SOCK_CLOEXEC);

    if (fd < 0)
        return NULL;
    struct rdma_event_channel *channel = new_object(sizeof *channel);

    channel->fd = fd;
    return made(channel, TELL("create_event_channel", ID(channel), descriptor_id(fd)));
}

void rdma_destroy_event_channel(struct rdma_event_channel *channel)
{
    ENTER;
    if (!destroy("destroy_event_channel", channel))
        close(channel->fd);
}

static void get_parameters(struct message *m, struct event *event)
{
    struct rdma_conn_param *conn = &event->cm.param.conn;
    struct rdma_ud_param *ud = &event->cm.param.ud;
    struct ibv_qp_attr peer;
    void *group_context = POINTER(get(m));

    /* Both kinds begin with the private data. */
    conn->private_data_len = get_bytes(m, event->private_data, sizeof event->private_data);
    conn->private_data = conn->private_data_len ? event->private_data : group_context;
    uint8_t responder_resources = get(m), initiator_depth = get(m);

    get_qp_attributes(m, &peer);
    if (event->owner->cm.qp_type == IBV_QPT_UD) {
        ud->ah_attr = peer.ah_attr;
        ud->qp_num = peer.dest_qp_num;
        ud->qkey = peer.qkey;
    } else {
        conn->responder_resources = responder_resources;
        conn->initiator_depth = initiator_depth;
        conn->retry_count = peer.retry_cnt;
        conn->rnr_retry_count = peer.rnr_retry;
        conn->qp_num = peer.dest_qp_num;
    }
}

static struct rdma_cm_id *adopt_request(struct id *listener, struct id *id)
{

    id->cm = (struct rdma_cm_id){.channel = listener->cm.channel,
                                 .context = listener->cm.context,
                                 .ps = listener->cm.ps,
                                 .qp_type = listener->cm.qp_type};

    if (listener->is_synchronous)
        rdma_migrate_id(&id->cm, NULL);
    return &id->cm;
}

int rdma_get_cm_event(struct rdma_event_channel *channel, struct rdma_cm_event **result)
{
    ENTER;
    /* One for each thread, since it may be cancelled while it waits. */
    static __thread struct id *spare;
    struct message m;

    spare = spare ? spare : new_object(sizeof *spare);
    if (fail_with(result ? take_event(&m, "get_cm_event", channel, channel->fd, spare) : EINVAL))
        return -1;
    struct event *event = new_object(sizeof *event);
    enum rdma_cm_event_type type = event->cm.event = get(&m);

    event->cm.status = (int)get(&m);
    event->owner = POINTER(get(&m));
    event->owner->events_given++;
    unacknowledged.connections++;
    struct id *request = type == RDMA_CM_EVENT_CONNECT_REQUEST ? spare : NULL;

    spare = request ? NULL : spare;

    get_parameters(&m, event);
    event->cm.listen_id = request ? &event->owner->cm : NULL;
    struct rdma_cm_id *id = event->cm.id = request ? adopt_request(event->owner, request) : &event->owner->cm;

    if (request || type == RDMA_CM_EVENT_ADDR_RESOLVED)
        refresh(id);
    if ((request || type == RDMA_CM_EVENT_ROUTE_RESOLVED) && id->verbs->device->transport_type == IBV_TRANSPORT_IB) {
        id->route.path_rec = &((struct id *)id)->path;
        id->route.num_paths = 1;
    }
    if (type == RDMA_CM_EVENT_ESTABLISHED && id->qp)
        id->qp->state = IBV_QPS_RTS;
    *result = &event->cm;
    return 0;
}

int rdma_ack_cm_event(struct rdma_cm_event *cm)
{
    ENTER;
    struct event *event = (struct event *)cm;

    if (!event)
        return fail_with(EINVAL);
    struct id *owner = event->owner;

    if (!owner)
        TELL("acknowledged_twice", 0);
    /* As free would, this spoils the first words: a program that reads the id afterwards fails here too. */
    cm->id = cm->listen_id = NULL;
    event->owner = NULL;
    retire(event);
    if (owner) {
        owner->events_acknowledged++;
        unacknowledged.connections -= !event->is_ours;
        wake(&owner->events_acknowledged, true);
    }
    return 0;
}

int complete(struct rdma_cm_id *id, int error)
{
    if (error || !((struct id *)id)->is_synchronous)
        return fail_with(error);
    if (id->event)
        rdma_ack_cm_event(id->event);
    id->event = NULL;
    if (rdma_get_cm_event(id->channel, &id->event))
        return -1;
    ((struct event *)id->event)->is_ours = true;
    unacknowledged.connections--;
    return fail_with(id->event->event == RDMA_CM_EVENT_REJECTED ? ECONNREFUSED : abs(id->event->status));
}

#define NAME(type) [RDMA_CM_EVENT_##type] = "RDMA_CM_EVENT_" #type

const char *rdma_event_str(enum rdma_cm_event_type type)
{
    static const char *const names[] = {
        NAME(ADDR_RESOLVED),   NAME(ADDR_ERROR),       NAME(ROUTE_RESOLVED), NAME(ROUTE_ERROR),
        NAME(CONNECT_REQUEST), NAME(CONNECT_RESPONSE), NAME(CONNECT_ERROR),  NAME(UNREACHABLE),
        NAME(REJECTED),        NAME(ESTABLISHED),      NAME(DISCONNECTED),   NAME(DEVICE_REMOVAL),
        NAME(MULTICAST_JOIN),  NAME(MULTICAST_ERROR),  NAME(ADDR_CHANGE),    NAME(TIMEWAIT_EXIT),
    };

    return type < COUNT(names) ? names[type] : "UNKNOWN EVENT";
}
