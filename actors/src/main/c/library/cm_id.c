/* The calls of a connection id. */
#include "cm.h"

struct ibv_context *cm_device(void)
{
    static struct ibv_context *context;

    if (!context) {
        struct ibv_device **list = ibv_get_device_list(NULL);

        context = ibv_open_device(list[0]);
        ibv_free_device_list(list);
        TELL("set_aside", ID(context));
    }
    return context;
}

struct ibv_context **rdma_get_devices(int *count)
{
    ENTER;
    struct ibv_context **list = new_object(2 * sizeof(void *));

    list[0] = cm_device();
    if (count)
        *count = list[0] != NULL;
    return list;
}

void rdma_free_devices(struct ibv_context **list)
{
    free(list);
}

/* An id that was given an IPv6 address shows its own in that family. */
static void set_address(struct sockaddr_storage *into, bool as_ipv6, uint64_t packed)
{
    if (as_ipv6 || packed)
        unpack_address(packed, as_ipv6, into);
}

void refresh(struct rdma_cm_id *id)
{
    static struct ibv_pd *shared_pd;
    struct ibv_sa_path_rec *path = &((struct id *)id)->path;
    struct rdma_addr *ends = &id->route.addr;
    struct message m;

    ASK(&m, "query_route", ID(id));
    set_address(&ends->src_storage, ends->src_addr.sa_family == AF_INET6, get(&m));
    set_address(&ends->dst_storage, ends->dst_addr.sa_family == AF_INET6, get(&m));
    if (!get(&m))
        return;
    get_gid(&m, &path->sgid);
    get_gid(&m, &path->dgid);
    path->slid = htobe16(get(&m));
    path->dlid = htobe16(get(&m));
    path->mtu = get(&m);
    path->pkey = 0xFFFF;
    path->reversible = path->numb_path = 1;
    ends->addr.ibaddr = (struct rdma_ib_addr){path->sgid, path->dgid, path->pkey};
    id->verbs = cm_device();
    id->port_num = 1;
    if (!shared_pd && (shared_pd = ibv_alloc_pd(id->verbs)))
        TELL("set_aside", ID(shared_pd));
    id->pd = id->pd ? id->pd : shared_pd;
}

int rdma_create_id(struct rdma_event_channel *channel, struct rdma_cm_id **result, void *context,
                   enum rdma_port_space space)
{
    ENTER;
    struct rdma_event_channel *own = channel ? channel : rdma_create_event_channel();

    if (!own)
        return -1;
    struct id *id = new_object(sizeof *id);

    id->cm = (struct rdma_cm_id){.channel = own,
                                 .context = context,
                                 .ps = space,
                                 .qp_type = space == RDMA_PS_UDP || space == RDMA_PS_IPOIB ? IBV_QPT_UD : IBV_QPT_RC};
    id->is_synchronous = !channel;
    int error = TELL("create_id", ID(id), ID(own), space);

    if (error && !channel)
        rdma_destroy_event_channel(own);
    if (!made(id, error))
        return -1;
    *result = &id->cm;
    return 0;
}

int rdma_destroy_id(struct rdma_cm_id *cm)
{
    ENTER;
    struct id *id = (struct id *)cm;

    if (destroy("destroy_id", id))
        return -1;
    if (cm->event)
        rdma_ack_cm_event(cm->event);
    await_acknowledgements(&id->events_acknowledged, id->events_given);
    if (id->is_synchronous)
        rdma_destroy_event_channel(cm->channel);
    return 0;
}

int rdma_migrate_id(struct rdma_cm_id *cm, struct rdma_event_channel *channel)
{
    ENTER;
    struct id *id = (struct id *)cm;

    if (id->is_synchronous && !channel)
        return fail_with(EINVAL);
    struct rdma_event_channel *next = channel ? channel : rdma_create_event_channel();

    if (!next || fail_with(TELL("migrate_id", ID(id), ID(next))))
        return -1;
    if (id->is_synchronous) {
        if (cm->event)
            rdma_ack_cm_event(cm->event);
        cm->event = NULL;
        rdma_destroy_event_channel(cm->channel);
    }
    id->is_synchronous = !channel;
    cm->channel = next;
    await_acknowledgements(&id->events_acknowledged, id->events_given);
    return 0;
}

int rdma_bind_addr(struct rdma_cm_id *id, struct sockaddr *address)
{
    ENTER;
    uint64_t packed = 0;

    if (fail_with(pack_address(address, &packed)) || fail_with(TELL("bind_addr", ID(id), packed)))
        return -1;
    id->route.addr.src_addr.sa_family = address->sa_family;
    refresh(id);
    return 0;
}

int rdma_resolve_addr(struct rdma_cm_id *id, struct sockaddr *source, struct sockaddr *destination, int millis)
{
    ENTER;
    uint64_t packed = 0;

    if (fail_with(pack_address(destination, &packed)))
        return -1;
    if (source && !id->route.addr.src_addr.sa_family && rdma_bind_addr(id, source))
        return -1;
    int error = TELL("resolve_addr", ID(id), packed, millis);

    if (!error)
        set_address(&id->route.addr.dst_storage, destination->sa_family == AF_INET6, packed);
    return complete(id, error);
}

int rdma_resolve_route(struct rdma_cm_id *id, int millis)
{
    ENTER;
    return complete(id, TELL("resolve_route", ID(id), millis));
}

int rdma_listen(struct rdma_cm_id *id, int backlog)
{
    ENTER;
    if (fail_with(TELL("cm_listen", ID(id), backlog)))
        return -1;
    refresh(id);
    return 0;
}

static int tell_parameters(const char *operation, struct rdma_cm_id *id, const struct rdma_conn_param *given)
{
    static const struct rdma_conn_param usual = {.responder_resources = RDMA_MAX_RESP_RES,
                                                 .initiator_depth = RDMA_MAX_INIT_DEPTH,
                                                 .retry_count = 7,
                                                 .rnr_retry_count = 7};
    const struct rdma_conn_param *p = given ? given : &usual;
    struct message m;

    if (!id->qp && !given && id->ps == RDMA_PS_TCP)
        return EINVAL;
    begin(&m, operation);
    PUT(&m, ID(id), ID(id->qp), p->qp_num, p->responder_resources, p->initiator_depth, p->retry_count,
        p->rnr_retry_count);
    put_bytes(&m, p->private_data, p->private_data ? p->private_data_len : 0);
    return exchange(&m);
}

int rdma_connect(struct rdma_cm_id *id, struct rdma_conn_param *parameters)
{
    ENTER;
    return complete(id, tell_parameters("cm_connect", id, parameters));
}

/* No event answers the accept of a datagram service. */
int rdma_accept(struct rdma_cm_id *id, struct rdma_conn_param *parameters)
{
    ENTER;
    int error = tell_parameters("cm_accept", id, parameters);

    if (!error && id->qp && id->verbs->device->transport_type == IBV_TRANSPORT_IB)
        id->qp->state = IBV_QPS_RTS;
    return id->qp_type == IBV_QPT_UD ? fail_with(error) : complete(id, error);
}

int rdma_reject(struct rdma_cm_id *id, const void *private_data, uint8_t length)
{
    ENTER;
    struct message m;

    begin(&m, "reject");
    PUT(&m, ID(id));
    put_bytes(&m, private_data, private_data ? length : 0);
    return fail_with(exchange(&m));
}

int rdma_establish(struct rdma_cm_id *id)
{
    ENTER;
    return fail_with(TELL("establish", ID(id)));
}

int rdma_notify(struct rdma_cm_id *id, enum ibv_event_type event)
{
    ENTER;
    return fail_with(event == IBV_EVENT_COMM_EST ? TELL("notify", ID(id)) : EINVAL);
}

int rdma_disconnect(struct rdma_cm_id *id)
{
    ENTER;
    int error = TELL("disconnect", ID(id));

    if (!error && id->qp)
        id->qp->state = id->verbs->device->transport_type == IBV_TRANSPORT_IB ? IBV_QPS_ERR : IBV_QPS_SQD;
    return complete(id, error);
}

int rdma_init_qp_attr(struct rdma_cm_id *id, struct ibv_qp_attr *attributes, int *mask)
{
    ENTER;
    struct message m;

    if (fail_with(ASK(&m, "init_qp_attr", ID(id), attributes->qp_state, id->qp_type)))
        return -1;
    *mask = get_qp_attributes(&m, attributes);
    return 0;
}

int rdma_set_option(struct rdma_cm_id *id, int level, int option, void *value, size_t length)
{
    ENTER;
    bool is_byte = option == RDMA_OPTION_ID_TOS || option == RDMA_OPTION_ID_ACK_TIMEOUT;

    if (level != RDMA_OPTION_ID)
        return fail_with(unsupported("rdma_set_option, with a path,"));
    if (length != (is_byte ? 1 : sizeof(int)))
        return fail_with(EINVAL);
    return fail_with(TELL("set_option", ID(id), option, is_byte ? *(uint8_t *)value : *(int *)value));
}

int rdma_join_multicast_ex(struct rdma_cm_id *id, struct rdma_cm_join_mc_attr_ex *group, void *context)
{
    ENTER;
    uint64_t packed = 0;

    if (group->comp_mask != (RDMA_CM_JOIN_MC_ATTR_ADDRESS | RDMA_CM_JOIN_MC_ATTR_JOIN_FLAGS) ||
        group->join_flags >= RDMA_MC_JOIN_FLAG_RESERVED)
        return fail_with(EINVAL);
    if (fail_with(pack_address(group->addr, &packed)))
        return -1;
    return complete(
        id, TELL("join", ID(id), packed, group->join_flags == RDMA_MC_JOIN_FLAG_SENDONLY_FULLMEMBER, ID(context)));
}

int rdma_join_multicast(struct rdma_cm_id *id, struct sockaddr *address, void *context)
{
    ENTER;
    struct rdma_cm_join_mc_attr_ex group = {RDMA_CM_JOIN_MC_ATTR_ADDRESS | RDMA_CM_JOIN_MC_ATTR_JOIN_FLAGS,
                                            RDMA_MC_JOIN_FLAG_FULLMEMBER, address};

    return rdma_join_multicast_ex(id, &group, context);
}

int rdma_leave_multicast(struct rdma_cm_id *id, struct sockaddr *address)
{
    ENTER;
    uint64_t packed = 0;

    return fail_with(pack_address(address, &packed)) ? -1 : fail_with(TELL("leave", ID(id), packed));
}

__be16 rdma_get_src_port(struct rdma_cm_id *id)
{
    return id->route.addr.src_sin.sin_port;
}

__be16 rdma_get_dst_port(struct rdma_cm_id *id)
{
    return id->route.addr.dst_sin.sin_port;
}
