<#-- Flink's statements. They build Syntax records, so only queries and expressions are SqlNodes. -->

Syntax StatementEof() :
{
    final Syntax statement;
}
{
    (
        statement = CreateStatement()
    |   statement = DropStatement()
    |   statement = InsertStatement()
    |   statement = SetStatement()
    |   statement = ResetStatement()
    |   statement = QueryStatement()
    )
    [ <SEMICOLON> ] <EOF> { return statement; }
}

Syntax.Query QueryStatement() :
{
    final Token first = getToken(1);
    final SqlNode query;
}
{
    query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY)
    { return new Syntax.Query(query, ((Tokens) token_source).source(), since(first)); }
}

Syntax CreateStatement() :
{
    final Syntax statement;
    boolean temporary = false;
}
{
    <CREATE> [ <TEMPORARY> { temporary = true; } ]
    ( statement = CreateTable(temporary) | statement = CreateView(temporary) )
    { return statement; }
}

boolean IfNotExistsOpt() :
{
}
{
    LOOKAHEAD(2) <IF> <NOT> <EXISTS> { return true; }
|   { return false; }
}

Syntax CreateView(boolean temporary) :
{
    final boolean ifNotExists;
    final WrittenName name;
    List<WrittenName> columns = ImmutableList.of();
    final String comment;
    final Syntax.Query query;
}
{
    <VIEW> ifNotExists = IfNotExistsOpt() name = ObjectName()
    [ columns = ColumnNames() ]
    comment = CommentOpt()
    <AS> query = QueryStatement()
    { return new Syntax.CreateView(name, columns, comment, query, temporary, ifNotExists); }
}

Syntax DropStatement() :
{
    boolean temporary = false;
    boolean view = false;
    boolean ifExists = false;
    final WrittenName name;
}
{
    <DROP> [ <TEMPORARY> { temporary = true; } ]
    ( <TABLE> | <VIEW> { view = true; } )
    [ LOOKAHEAD(2) <IF> <EXISTS> { ifExists = true; } ]
    name = ObjectName()
    { return new Syntax.Drop(name, view, temporary, ifExists); }
}

Syntax InsertStatement() :
{
    final WrittenName table;
    List<WrittenName> columns = ImmutableList.of();
    final Syntax.Query query;
}
{
    [ <EXECUTE> ] <INSERT>
    ( <INTO> | <OVERWRITE> { refuse("INSERT OVERWRITE"); } )
    table = ObjectName()
    [ <HINT_BEG> { refuse("A hint on the table of an INSERT"); } ]
    [ <PARTITION> { refuse("INSERT with a PARTITION clause"); } ]
    [ LOOKAHEAD(2) columns = ColumnNames() ]
    query = QueryStatement()
    [ <ON> { refuse("ON CONFLICT"); } ]
    { return new Syntax.Insert(table, columns, query); }
}

Syntax SetStatement() :
{
    final String key;
    final String value;
}
{
    <SET> key = SimpleStringLiteral() <EQ> value = SimpleStringLiteral()
    { return new Syntax.Set(key, value); }
}

Syntax ResetStatement() :
{
    String key = null;
}
{
    <RESET> [ key = SimpleStringLiteral() ] { return new Syntax.Reset(key); }
}
