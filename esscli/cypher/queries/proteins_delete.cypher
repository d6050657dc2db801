UNWIND $ids AS id
MATCH (p:Protein {dataset: $dataset, id: id})
USING INDEX SEEK p:Protein(dataset, id)
DETACH DELETE p
