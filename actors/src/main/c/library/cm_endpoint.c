/* librdmacm's conveniences: addresses, endpoints, and the queues that an id makes for itself. */
#include "cm.h"

#include <fcntl.h>
#include <netdb.h>

enum { RESOLVE_MILLIS = 2000 };

struct address_info {
    struct rdma_addrinfo cm;
    struct sockaddr_storage source, destination;
};

static void keep(struct sockaddr **pointer, socklen_t *length, struct sockaddr_storage *room,
                 const struct sockaddr *address, socklen_t size)
{
    if (address && size && size <= sizeof *room && !*length) {
        *pointer = memcpy(room, address, size);
        *length = size;
    }
}

int rdma_getaddrinfo(const char *node, const char *service, const struct rdma_addrinfo *given,
                     struct rdma_addrinfo **result)
{
    ENTER;
    struct rdma_addrinfo hints = given ? *given : (struct rdma_addrinfo){0};
    bool passive = hints.ai_flags & RAI_PASSIVE;
    struct addrinfo *found = NULL, wanted = {.ai_flags = (passive ? AI_PASSIVE : 0) |
                                                         (hints.ai_flags & RAI_NUMERICHOST ? AI_NUMERICHOST : 0),
                                             .ai_family = hints.ai_family,
                                             .ai_socktype = SOCK_STREAM};

    if (!node && !service && !given)
        return fail_with(EINVAL);
    int error = node || service ? getaddrinfo(node, service, &wanted, &found) : 0;

    if (error)
        return error;
    struct address_info *info = new_object(sizeof *info);
    struct rdma_addrinfo *cm = *result = &info->cm;
    bool datagrams =
        hints.ai_qp_type == IBV_QPT_UD || hints.ai_port_space == RDMA_PS_UDP || hints.ai_port_space == RDMA_PS_IPOIB;

    cm->ai_flags = hints.ai_flags;
    cm->ai_family = found ? found->ai_family : hints.ai_family;
    cm->ai_qp_type = datagrams ? IBV_QPT_UD : IBV_QPT_RC;
    cm->ai_qp_type = hints.ai_qp_type ? hints.ai_qp_type : cm->ai_qp_type;
    cm->ai_port_space = datagrams ? RDMA_PS_UDP : RDMA_PS_TCP;
    cm->ai_port_space = hints.ai_port_space ? hints.ai_port_space : cm->ai_port_space;
    if (found && passive)
        keep(&cm->ai_src_addr, &cm->ai_src_len, &info->source, found->ai_addr, found->ai_addrlen);
    else if (found)
        keep(&cm->ai_dst_addr, &cm->ai_dst_len, &info->destination, found->ai_addr, found->ai_addrlen);
    keep(&cm->ai_src_addr, &cm->ai_src_len, &info->source, hints.ai_src_addr, hints.ai_src_len);
    keep(&cm->ai_dst_addr, &cm->ai_dst_len, &info->destination, hints.ai_dst_addr, hints.ai_dst_len);
    if (found)
        freeaddrinfo(found);
    return 0;
}

void rdma_freeaddrinfo(struct rdma_addrinfo *info)
{
    free(info);
}

static bool make_cq(struct rdma_cm_id *id, uint32_t depth, struct ibv_comp_channel **channel, struct ibv_cq **cq)
{
    if (depth && !*cq) {
        *channel = ibv_create_comp_channel(id->verbs);
        *cq = *channel ? ibv_create_cq(id->verbs, (int)depth, id, *channel, 0) : NULL;
    }
    return !depth || *cq;
}

static void destroy_cq(struct ibv_comp_channel **channel, struct ibv_cq **cq)
{
    if (*cq)
        ibv_destroy_cq(*cq);
    if (*channel)
        ibv_destroy_comp_channel(*channel);
    *cq = NULL;
    *channel = NULL;
}

/* An XRC SRQ keeps its CQ. Returns -1, with errno as it was. */
static int destroy_cqs(struct rdma_cm_id *id)
{
    int error = errno;

    if (id->qp_type != IBV_QPT_XRC_RECV || !id->srq) {
        destroy_cq(&id->recv_cq_channel, &id->recv_cq);
        destroy_cq(&id->send_cq_channel, &id->send_cq);
    }
    errno = error;
    return -1;
}

static struct ibv_xrcd *shared_xrcd(void)
{
    static struct ibv_xrcd *xrcd;

    struct ibv_xrcd_init_attr without_a_file = {IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS, -1, O_CREAT};

    if (!xrcd && (xrcd = ibv_open_xrcd(cm_device(), &without_a_file)))
        TELL("set_aside", ID(xrcd));
    return xrcd;
}

int rdma_create_qp_ex(struct rdma_cm_id *id, struct ibv_qp_init_attr_ex *wanted)
{
    ENTER;
    if (fail_with(TELL("check_id", ID(id), wanted->comp_mask & IBV_QP_INIT_ATTR_PD ? ID(wanted->pd) : 0, ID(id->verbs),
                       ID(id->qp))))
        return -1;
    wanted->pd = (wanted->comp_mask & IBV_QP_INIT_ATTR_PD) && wanted->pd ? wanted->pd : id->pd;
    wanted->comp_mask |= IBV_QP_INIT_ATTR_PD;
    if (id->qp_type == IBV_QPT_XRC_RECV && !((wanted->comp_mask & IBV_QP_INIT_ATTR_XRCD) && wanted->xrcd)) {
        wanted->xrcd = shared_xrcd();
        wanted->comp_mask |= IBV_QP_INIT_ATTR_XRCD;
    }
    if (!make_cq(id, wanted->recv_cq ? 0 : wanted->cap.max_recv_wr, &id->recv_cq_channel, &id->recv_cq) ||
        !make_cq(id, wanted->send_cq ? 0 : wanted->cap.max_send_wr, &id->send_cq_channel, &id->send_cq))
        return destroy_cqs(id);
    wanted->send_cq = wanted->send_cq ? wanted->send_cq : id->send_cq;
    wanted->recv_cq = wanted->recv_cq ? wanted->recv_cq : id->recv_cq;
    wanted->srq = wanted->srq ? wanted->srq : id->srq;
    struct ibv_qp *qp = ibv_create_qp_ex(id->verbs, wanted);

    if (!qp)
        return destroy_cqs(id);
    int error = TELL("attach_qp", ID(id), ID(qp));

    if (error) {
        ibv_destroy_qp(qp);
        errno = error;
        return destroy_cqs(id);
    }
    qp->state = qp->qp_type == IBV_QPT_UD ? IBV_QPS_RTS : IBV_QPS_INIT;
    id->pd = qp->pd;
    id->qp = qp;
    return 0;
}

int rdma_create_qp(struct rdma_cm_id *id, struct ibv_pd *pd, struct ibv_qp_init_attr *wanted)
{
    ENTER;
    struct ibv_qp_init_attr_ex all = {0};

    memcpy(&all, wanted, sizeof *wanted);
    all.comp_mask = IBV_QP_INIT_ATTR_PD;
    all.pd = pd;
    int result = rdma_create_qp_ex(id, &all);

    memcpy(wanted, &all, offsetof(struct ibv_qp_init_attr_ex, comp_mask));
    return result;
}

void rdma_destroy_qp(struct rdma_cm_id *id)
{
    ENTER;
    ibv_destroy_qp(id->qp);
    id->qp = NULL;
    destroy_cqs(id);
}

int rdma_create_srq_ex(struct rdma_cm_id *id, struct ibv_srq_init_attr_ex *wanted)
{
    ENTER;
    if (!id->verbs || !(wanted->comp_mask & IBV_SRQ_INIT_ATTR_TYPE))
        return fail_with(EINVAL);
    wanted->pd = (wanted->comp_mask & IBV_SRQ_INIT_ATTR_PD) && wanted->pd ? wanted->pd : id->pd;
    wanted->comp_mask |= IBV_SRQ_INIT_ATTR_PD;
    if (wanted->srq_type == IBV_SRQT_XRC) {
        bool has_cq = (wanted->comp_mask & IBV_SRQ_INIT_ATTR_CQ) && wanted->cq;

        if (!make_cq(id, has_cq ? 0 : wanted->attr.max_wr, &id->recv_cq_channel, &id->recv_cq))
            return destroy_cqs(id);
        wanted->cq = has_cq ? wanted->cq : id->recv_cq;
        wanted->xrcd = (wanted->comp_mask & IBV_SRQ_INIT_ATTR_XRCD) && wanted->xrcd ? wanted->xrcd : shared_xrcd();
        wanted->comp_mask |= IBV_SRQ_INIT_ATTR_XRCD | IBV_SRQ_INIT_ATTR_CQ;
    }
    id->srq = ibv_create_srq_ex(id->verbs, wanted);
    return id->srq ? 0 : destroy_cqs(id);
}

int rdma_create_srq(struct rdma_cm_id *id, struct ibv_pd *pd, struct ibv_srq_init_attr *wanted)
{
    ENTER;
    struct ibv_srq_init_attr_ex all = {.srq_context = wanted->srq_context,
                                       .attr = wanted->attr,
                                       .comp_mask = IBV_SRQ_INIT_ATTR_TYPE | IBV_SRQ_INIT_ATTR_PD,
                                       .srq_type = id->qp_type == IBV_QPT_XRC_RECV ? IBV_SRQT_XRC : IBV_SRQT_BASIC,
                                       .pd = pd};

    return rdma_create_srq_ex(id, &all);
}

void rdma_destroy_srq(struct rdma_cm_id *id)
{
    ENTER;
    ibv_destroy_srq(id->srq);
    id->srq = NULL;
    destroy_cqs(id);
}

static int set_up_endpoint(struct id *id, struct rdma_addrinfo *info, struct ibv_pd *pd, struct ibv_qp_init_attr *qp)
{
    if (qp)
        qp->qp_type = info->ai_qp_type;
    if (info->ai_flags & RAI_PASSIVE) {
        id->cm.pd = pd;
        id->gives_qps = qp;
        if (qp)
            id->qp_to_give = *qp;
        return rdma_bind_addr(&id->cm, info->ai_src_addr);
    }
    if (rdma_resolve_addr(&id->cm, info->ai_src_addr, info->ai_dst_addr, RESOLVE_MILLIS) ||
        rdma_resolve_route(&id->cm, RESOLVE_MILLIS))
        return -1;
    return qp ? rdma_create_qp(&id->cm, pd, qp) : 0;
}

int rdma_create_ep(struct rdma_cm_id **result, struct rdma_addrinfo *info, struct ibv_pd *pd,
                   struct ibv_qp_init_attr *qp)
{
    ENTER;
    struct rdma_cm_id *id;

    if (rdma_create_id(NULL, &id, NULL, info->ai_port_space))
        return -1;
    id->qp_type = info->ai_qp_type;
    if (set_up_endpoint((struct id *)id, info, pd, qp)) {
        int error = errno;

        rdma_destroy_ep(id);
        return fail_with(error);
    }
    *result = id;
    return 0;
}

void rdma_destroy_ep(struct rdma_cm_id *id)
{
    ENTER;
    if (id->qp)
        rdma_destroy_qp(id);
    if (id->srq)
        rdma_destroy_srq(id);
    rdma_destroy_id(id);
}

int rdma_get_request(struct rdma_cm_id *cm, struct rdma_cm_id **result)
{
    ENTER;
    struct id *listener = (struct id *)cm;
    struct ibv_qp_init_attr qp = listener->qp_to_give;

    if (complete(cm, listener->is_synchronous ? 0 : EINVAL))
        return -1;
    if (cm->event->event != RDMA_CM_EVENT_CONNECT_REQUEST)
        return fail_with(EINVAL);
    if (listener->gives_qps && rdma_create_qp(cm->event->id, cm->pd, &qp))
        return -1;
    *result = cm->event->id;
    (*result)->event = cm->event;
    cm->event = NULL;
    return 0;
}
