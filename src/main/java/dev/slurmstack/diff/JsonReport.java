package dev.slurmstack.diff;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Prices;
import dev.slurmstack.policy.model.NotChecked;
import dev.slurmstack.policy.rules.Finding;
import java.util.List;
import java.util.function.Function;

/** A diff for programs. Every list is there even when it is empty. */
public final class JsonReport {
    private JsonReport() {}

    public static ObjectNode of(StackDiff diff) {
        Bill bill = diff.bill();
        return obj(
                "stack",
                diff.latest().spec().name(),
                "protected",
                diff.isProtected(),
                "needsAcknowledgement",
                diff.needsAcknowledgement(),
                "changes",
                list(
                        diff.changes(),
                        change -> obj(
                                "class",
                                change.effect().toString(),
                                "object",
                                change.object(),
                                "what",
                                change.what(),
                                "reason",
                                change.reason())),
                "totals",
                totals(bill, Bill.End.MOST),
                "totalsAtMin",
                totals(bill, Bill.End.LEAST),
                "pools",
                list(
                        bill.groups(),
                        pair -> obj(
                                "name",
                                pair.name(),
                                "before",
                                pair.before().map(JsonReport::group),
                                "after",
                                pair.after().map(JsonReport::group))),
                "prices",
                obj(
                        "region",
                        Prices.REGION,
                        "date",
                        Prices.DATE,
                        "source",
                        Prices.SOURCE,
                        "hoursPerMonth",
                        Money.HOURS_A_MONTH,
                        "notes",
                        bill.notes()),
                "findings",
                obj(
                        "new",
                        list(diff.newFindings(), Finding::toJson),
                        "fixed",
                        list(diff.fixedFindings(), Finding::toJson)),
                "notChecked",
                list(diff.notChecked(), NotChecked::toJson));
    }

    private static ObjectNode totals(Bill bill, Bill.End end) {
        return obj(
                "before",
                bill.before(end).toJson(),
                "after",
                bill.after(end).toJson(),
                "change",
                bill.change(end).toJson());
    }

    private static ObjectNode group(Group group) {
        return Json.merge(obj("type", group.type()), group.capacity().toJson());
    }

    private static <T> ArrayNode list(List<T> items, Function<T, ObjectNode> json) {
        return arr(items.stream().map(json).toArray());
    }
}
