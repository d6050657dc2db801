// The only index on proteins: a second one on dataset alone misleads the planner.
CREATE CONSTRAINT esscli_protein IF NOT EXISTS
FOR (p:Protein) REQUIRE (p.dataset, p.id) IS UNIQUE
