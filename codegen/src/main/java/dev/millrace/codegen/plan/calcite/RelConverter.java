package dev.millrace.codegen.plan.calcite;

import com.google.common.collect.ImmutableList;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.runtime.join.JoinType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's conversion to relational algebra, with all its rewriting turned off and no use of
 * metadata, whose handlers it would compile first. It notes which SQL each operator came from.
 */
final class RelConverter extends SqlToRelConverter {
  private static final SqlToRelConverter.Config CONFIG =
      SqlToRelConverter.config()
          .withExpand(false)
          .withRelBuilderConfigTransform(builder -> builder.withSimplify(false).withBloat(-1));

  private final SourceText source;
  private final Validator names;
  private final IdentityHashMap<RelNode, SqlSpan> spans = new IdentityHashMap<>();

  RelConverter(Validator validator, CalciteCatalogReader reader, SourceText source) {
    super(
        (rowType, sql, schemaPath, viewPath) -> {
          throw new IllegalStateException("views are expanded before validation");
        },
        validator,
        reader,
        cluster(validator.getTypeFactory()),
        call -> RelConverter::convertCall,
        CONFIG);
    this.source = source;
    this.names = validator;
  }

  /**
   * A cluster must have a planner. This one never runs, and has no traits that ask for metadata.
   */
  private static RelOptCluster cluster(RelDataTypeFactory types) {
    RelOptCluster cluster =
        RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));
    cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(new NoMetadata()));
    return cluster;
  }

  /** Converts a validated query. ORDER BY without LIMIT is kept only in the {@code outermost}. */
  RelNode convert(SqlNode query, boolean outermost) {
    return convertQueryRecursive(query, outermost, null).rel;
  }

  SqlSpan span(RelNode rel) {
    return spans.getOrDefault(rel, source.whole());
  }

  @Override
  public RelNode convertSelect(SqlSelect select, boolean top) {
    RelNode rel = super.convertSelect(select, top);
    place(rel, select);
    return rel;
  }

  @Override
  protected RelNode createAggregate(
      Blackboard blackboard,
      ImmutableBitSet keys,
      ImmutableList<ImmutableBitSet> groupingSets,
      List<org.apache.calcite.rel.core.AggregateCall> calls) {
    return LogicalAggregate.create(blackboard.root(), List.of(), keys, groupingSets, calls);
  }

  @Override
  protected void convertFrom(
      Blackboard into, @Nullable SqlNode from, @Nullable List<String> columns) {
    if (from instanceof SqlJoin join) {
      into.setRoot(convertJoin(join), false);
    } else {
      super.convertFrom(into, from, columns);
    }
  }

  private RelNode convertJoin(SqlJoin join) {
    RelNode left = convertSide(join.getLeft());
    RelNode right = convertSide(join.getRight());
    RexNode on = null;
    if (join.getConditionType() == JoinConditionType.ON) {
      RelNode pairs =
          new JoinRel(left, right, JoinType.INNER, null, List.of(), List.of(), SqlSpan.NONE);
      on = over(join, pairs).convertExpression(Objects.requireNonNull(join.getCondition()));
    }
    return new JoinRel(
        left,
        right,
        JoinLowering.type(join),
        on,
        JoinLowering.commonColumns(join, names),
        List.of(),
        source.span(join));
  }

  private RelNode convertSide(SqlNode side) {
    Blackboard blackboard = createBlackboard(names.getJoinScope(side), null, false);
    convertFrom(blackboard, side);
    return blackboard.root();
  }

  private Blackboard over(SqlJoin join, RelNode rows) {
    Blackboard blackboard = createBlackboard(names.getJoinScope(join), null, false);
    blackboard.setRoot(rows, false);
    return blackboard;
  }

  /** Gives the operators that no inner SELECT has claimed the position of their clause. */
  private void place(RelNode rel, SqlSelect select) {
    if (spans.containsKey(rel)) {
      return;
    }
    SqlNode clause = null;
    if (rel instanceof LogicalSort) {
      SqlNodeList order = select.getOrderList();
      clause = order == null || order.isEmpty() ? select.getFetch() : order;
    } else if (rel instanceof LogicalAggregate) {
      clause = select.getGroup();
    } else if (rel instanceof LogicalFilter filter
        && filter.getCondition() instanceof RexCall call) {
      spans.put(rel, source.span(call.getParserPosition()));
    }
    spans.putIfAbsent(rel, source.span(clause == null ? select : clause));
    rel.getInputs().forEach(input -> place(input, select));
  }

  private static RexNode convertCall(SqlRexContext context, SqlCall call) {
    if (call.getKind() == SqlKind.AS || call.getKind() == SqlKind.CAST) {
      return context.convertExpression(call.operand(0));
    }
    List<RexNode> operands = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      operands.add(context.convertExpression(operand));
    }
    RelDataType type =
        switch (call.getKind()) {
          case PRECEDING, FOLLOWING -> operands.get(0).getType();
          default -> context.getValidator().deriveType(((Blackboard) context).scope, call);
        };
    return context
        .getRexBuilder()
        .makeCall(call.getParserPosition(), type, call.getOperator(), operands);
  }

  /** Saves the proxy class that Calcite would generate, at first use, for each kind of metadata. */
  private static final class NoMetadata implements MetadataHandlerProvider {
    @Override
    public <H extends MetadataHandler<?>> @Nullable H handler(Class<H> handlerClass) {
      return null;
    }
  }
}
