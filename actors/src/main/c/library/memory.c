/* Protection domains, regions and windows. qpsim reads and writes the program's memory by itself. */
#include "verbs.h"

#include <sys/prctl.h>

struct ibv_pd *ibv_alloc_pd(struct ibv_context *context)
{
    ENTER;
    struct ibv_pd *pd = new_object(sizeof *pd);

    pd->context = context;
    return made(pd, TELL("alloc_pd", ID(pd), ID(context)));
}

int ibv_dealloc_pd(struct ibv_pd *pd)
{
    ENTER;
    return destroy("dealloc_pd", pd);
}

struct ibv_mr *ibv_reg_mr_iova2(struct ibv_pd *pd, void *address, size_t length, uint64_t iova, unsigned access)
{
    ENTER_AS("ibv_reg_mr");
    struct ibv_mr *mr = new_object(sizeof *mr);
    struct message m;

    /* Under Yama, an orphan is no longer qpsim's to read unless it says so. */
    prctl(PR_SET_PTRACER, shared ? shared->simulator : 0);
    int error =
        ASK(&m, "reg_mr", ID(mr), ID(pd), ID(address), length, access & IBV_ACCESS_ZERO_BASED ? 0 : iova, access);

    if (!error) {
        *mr = (struct ibv_mr){.context = pd->context, .pd = pd, .addr = address, .length = length};
        mr->lkey = mr->rkey = get(&m);
    }
    return made(mr, error);
}

struct ibv_mr *ibv_reg_mr_iova(struct ibv_pd *pd, void *address, size_t length, uint64_t iova, int access)
{
    return ibv_reg_mr_iova2(pd, address, length, iova, access);
}

struct ibv_mr *ibv_reg_mr(struct ibv_pd *pd, void *address, size_t length, int access)
{
    return ibv_reg_mr_iova2(pd, address, length, ID(address), access);
}

int ibv_rereg_mr(struct ibv_mr *mr, int flags, struct ibv_pd *pd, void *address, size_t length, int access)
{
    ENTER;
    bool moves = flags & IBV_REREG_MR_CHANGE_TRANSLATION;

    if ((flags & ~IBV_REREG_MR_FLAGS_SUPPORTED) || (moves && (!address || !length)) ||
        (access && !(flags & IBV_REREG_MR_CHANGE_ACCESS))) {
        errno = EINVAL;
        return IBV_REREG_MR_ERR_INPUT;
    }
    pd = flags & IBV_REREG_MR_CHANGE_PD ? pd : mr->pd;
    if (with_errno(TELL("rereg_mr", ID(mr), ID(pd), !!(flags & IBV_REREG_MR_CHANGE_ACCESS), access, moves, ID(address),
                        length)))
        return IBV_REREG_MR_ERR_CMD;
    mr->pd = pd;
    mr->addr = moves ? address : mr->addr;
    mr->length = moves ? length : mr->length;
    return 0;
}

int ibv_dereg_mr(struct ibv_mr *mr)
{
    ENTER;
    return destroy("dereg_mr", mr);
}

static struct ibv_mw *alloc_mw(struct ibv_pd *pd, enum ibv_mw_type type)
{
    ENTER_AS("ibv_alloc_mw");
    struct ibv_mw *mw = new_object(sizeof *mw);
    struct message m;
    int error = ASK(&m, "alloc_mw", ID(mw), ID(pd), type);

    *mw = (struct ibv_mw){.context = pd->context, .pd = pd, .type = type, .rkey = get(&m)};
    return made(mw, error);
}

static int bind_mw(struct ibv_qp *qp, struct ibv_mw *mw, struct ibv_mw_bind *bind)
{
    ENTER_AS("ibv_bind_mw");
    struct ibv_send_wr *bad, request = {.wr_id = bind->wr_id,
                                        .opcode = IBV_WR_BIND_MW,
                                        .send_flags = bind->send_flags,
                                        .bind_mw = {mw, ibv_inc_rkey(mw->rkey), bind->bind_info}};
    int error = ibv_post_send(qp, &request, &bad);

    mw->rkey = error ? mw->rkey : request.bind_mw.rkey;
    return error;
}

static int dealloc_mw(struct ibv_mw *mw)
{
    ENTER_AS("ibv_dealloc_mw");
    return destroy("dealloc_mw", mw);
}

void offer_memory(struct verbs_context *context)
{
    context->context.ops.alloc_mw = alloc_mw;
    context->context.ops.bind_mw = bind_mw;
    context->context.ops.dealloc_mw = dealloc_mw;
}
