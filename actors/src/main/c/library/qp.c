/* Queue pairs. */
#include "verbs.h"

/* The attributes that are plain numbers, in the order of QpCalls.NUMBERS in Java. */
#define NUMBERS(DO) \
    DO(en_sqd_async_notify) \
    DO(pkey_index) \
    DO(port_num) \
    DO(qkey) \
    DO(path_mtu) \
    DO(timeout) \
    DO(retry_cnt) \
    DO(rnr_retry) DO(rq_psn) DO(max_rd_atomic) DO(min_rnr_timer) DO(sq_psn) DO(max_dest_rd_atomic) DO(dest_qp_num)
#define PUT_NUMBER(field) PUT(&m, attributes->field);
#define GET_NUMBER(field) attributes->field = get(m);

int get_qp_attributes(struct message *m, struct ibv_qp_attr *attributes)
{
    int mask = (int)get(m);

    *attributes = (struct ibv_qp_attr){0};
    attributes->qp_state = attributes->cur_qp_state = get(m);
    attributes->qp_access_flags = get(m);
    NUMBERS(GET_NUMBER)
    get_path(m, &attributes->ah_attr);
    return mask;
}

static struct ibv_qp *create_qp_ex(struct ibv_context *context, struct ibv_qp_init_attr_ex *wanted)
{
    ENTER_AS("ibv_create_qp_ex");
    uint32_t mask = wanted->comp_mask & ~(wanted->comp_mask & IBV_QP_INIT_ATTR_CREATE_FLAGS && !wanted->create_flags
                                              ? IBV_QP_INIT_ATTR_CREATE_FLAGS
                                              : 0);
    bool is_extended = mask & IBV_QP_INIT_ATTR_SEND_OPS_FLAGS;

    if ((mask & ~(IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_XRCD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS)) ||
        (is_extended && wanted->send_ops_flags >= IBV_QP_EX_WITH_TSO)) {
        unsupported("ibv_create_qp_ex, with flags, offloads or atomic Writes,");
        return NULL;
    }
    struct qp *qp = new_object(sizeof *qp);
    struct ibv_pd *pd = mask & IBV_QP_INIT_ATTR_PD ? wanted->pd : NULL;
    struct ibv_qp_cap *cap = &wanted->cap;
    struct message m;
    int error = ASK(&m, "create_qp", ID(qp), ID(context), wanted->qp_type, ID(pd),
                    ID(mask & IBV_QP_INIT_ATTR_XRCD ? wanted->xrcd : NULL), ID(wanted->send_cq), ID(wanted->recv_cq),
                    ID(wanted->srq), wanted->sq_sig_all, cap->max_send_wr, cap->max_recv_wr, cap->max_send_sge,
                    cap->max_recv_sge, cap->max_inline_data);

    qp->ex.qp_base = (struct ibv_qp){.context = context,
                                     .qp_context = wanted->qp_context,
                                     .pd = pd,
                                     .send_cq = wanted->send_cq,
                                     .recv_cq = wanted->recv_cq,
                                     .srq = wanted->srq,
                                     .qp_num = get(&m),
                                     .qp_type = wanted->qp_type};
    memcpy(&qp->made_with, wanted, sizeof qp->made_with);
    qp->is_extended = is_extended;
    offer_batches(&qp->ex);
    return made(qp, error);
}

struct ibv_qp *ibv_create_qp(struct ibv_pd *pd, struct ibv_qp_init_attr *wanted)
{
    ENTER;
    struct ibv_qp_init_attr_ex all = {0};

    memcpy(&all, wanted, sizeof *wanted);
    all.comp_mask = IBV_QP_INIT_ATTR_PD;
    all.pd = pd;
    return create_qp_ex(pd->context, &all);
}

static struct ibv_qp *open_qp(struct ibv_context *context, struct ibv_qp_open_attr *wanted)
{
    ENTER_AS("ibv_open_qp");
    const uint32_t needed = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD | IBV_QP_OPEN_ATTR_TYPE;
    struct qp *qp = new_object(sizeof *qp);

    qp->ex.qp_base =
        (struct ibv_qp){.context = context,
                        .qp_context = wanted->comp_mask & IBV_QP_OPEN_ATTR_CONTEXT ? wanted->qp_context : NULL,
                        .qp_num = wanted->qp_num,
                        .qp_type = wanted->qp_type};
    qp->made_with.qp_type = wanted->qp_type;
    return made(qp, (wanted->comp_mask & needed) != needed
                        ? EINVAL
                        : TELL("open_qp", ID(qp), ID(context), ID(wanted->xrcd), wanted->qp_num));
}

struct ibv_qp_ex *ibv_qp_to_qp_ex(struct ibv_qp *qp)
{
    ENTER;
    return ((struct qp *)qp)->is_extended ? (struct ibv_qp_ex *)qp : NULL;
}

int ibv_modify_qp(struct ibv_qp *qp, struct ibv_qp_attr *attributes, int mask)
{
    ENTER;
    struct message m;

    begin(&m, "modify_qp");
    PUT(&m, ID(qp), mask, attributes->qp_state, attributes->cur_qp_state, attributes->qp_access_flags);
    NUMBERS(PUT_NUMBER)
    put_path(&m, &attributes->ah_attr);
    int error = exchange(&m);

    qp->state = !error && (mask & IBV_QP_STATE) ? attributes->qp_state : qp->state;
    return with_errno(error);
}

int ibv_query_qp(struct ibv_qp *qp, struct ibv_qp_attr *attributes, int mask, struct ibv_qp_init_attr *made_with)
{
    ENTER;
    struct message m;

    polled_in_vain(COST_EXCHANGE);
    if (with_errno(ASK(&m, "query_qp", ID(qp))))
        return errno;
    get_qp_attributes(&m, attributes);
    *made_with = ((struct qp *)qp)->made_with;
    attributes->cap = made_with->cap;
    qp->state = mask & IBV_QP_STATE ? attributes->qp_state : qp->state;
    return 0;
}

/* It promises no order, which is always allowed. */
int ibv_query_qp_data_in_order(struct ibv_qp *qp, enum ibv_wr_opcode opcode, uint32_t flags)
{
    (void)qp, (void)opcode, (void)flags;
    return 0;
}

int ibv_destroy_qp(struct ibv_qp *verbs)
{
    ENTER;
    int error = destroy("destroy_qp", verbs);

    if (!error)
        await_acknowledgements(&verbs->events_completed, ((struct qp *)verbs)->events_given);
    return error;
}

void offer_qps(struct verbs_context *context)
{
    context->create_qp_ex = create_qp_ex;
    context->open_qp = open_qp;
}
