//! The atoms of a grounded program, and symbols in both directions.

use super::{Control, Lit, Result, c_string, get, slice, symbol_table, text};
use crate::asp::{Name, Signature, Symbol, Value};
use clingo_sys::*;
use std::ptr::{null, null_mut};

// SAFETY, for the calls in this file: symbols come from clingo, which never frees them; each
// accessor is used on its own type of symbol; the atom table belongs to the borrowed control.

/// The caller holds the symbol table's lock.
fn to_clingo(symbol: Symbol) -> Result<clingo_symbol_t> {
    let mut raw = 0;
    match symbol.value() {
        Value::Infimum => unsafe { clingo_symbol_create_infimum(&mut raw) },
        Value::Supremum => unsafe { clingo_symbol_create_supremum(&mut raw) },
        Value::Number(number) => unsafe { clingo_symbol_create_number(number, &mut raw) },
        Value::String(content) => {
            let content = c_string(content.as_str())?;
            raw = get(0, |out| unsafe { clingo_symbol_create_string(content.as_ptr(), out) })?;
        }
        Value::Function { negated, name, args } => {
            let args: Vec<_> = args.iter().map(|&arg| to_clingo(arg)).collect::<Result<_>>()?;
            let name = c_string(name.as_str())?;
            raw = get(0, |out| unsafe {
                clingo_symbol_create_function(name.as_ptr(), args.as_ptr(), args.len(), !negated, out)
            })?;
        }
    }
    Ok(raw)
}

pub(super) fn from_clingo(raw: clingo_symbol_t) -> Result<Symbol> {
    #[allow(non_upper_case_globals, reason = "the names are the C library's")]
    Ok(match unsafe { clingo_symbol_type(raw) } as clingo_symbol_type_e {
        clingo_symbol_type_e_clingo_symbol_type_infimum => Symbol::new(Value::Infimum),
        clingo_symbol_type_e_clingo_symbol_type_supremum => Symbol::new(Value::Supremum),
        clingo_symbol_type_e_clingo_symbol_type_number => {
            Symbol::number(get(0, |out| unsafe { clingo_symbol_number(raw, out) })?)
        }
        clingo_symbol_type_e_clingo_symbol_type_string => {
            let content = get(null(), |out| unsafe { clingo_symbol_string(raw, out) })?;
            Symbol::new(Value::String(Name::new(&unsafe { text(content) })))
        }
        _ => {
            let name = get(null(), |out| unsafe { clingo_symbol_name(raw, out) })?;
            let negated = get(false, |out| unsafe { clingo_symbol_is_negative(raw, out) })?;
            let mut count = 0;
            let args = get(null(), |out| unsafe { clingo_symbol_arguments(raw, out, &mut count) })?;
            let args: Vec<_> =
                unsafe { slice(args, count) }.iter().map(|&arg| from_clingo(arg)).collect::<Result<_>>()?;
            Symbol::new(Value::Function { negated, name: Name::new(&unsafe { text(name) }), args: &args })
        }
    })
}

impl Control {
    fn table(&self) -> Result<*const clingo_symbolic_atoms_t> {
        get(null_mut::<clingo_symbolic_atoms_t>().cast_const(), |out| unsafe {
            clingo_control_symbolic_atoms(self.raw, out)
        })
    }

    /// The literal of a ground atom. `None`: no rule can derive it, so it is false.
    pub fn literal(&self, atom: Symbol) -> Result<Option<Lit>> {
        let (table, atom) = (self.table()?, symbol_table::lock(&self.cancel).and_then(|_table| to_clingo(atom))?);
        let at = get(0, |out| unsafe { clingo_symbolic_atoms_find(table, atom, out) })?;
        if !get(false, |out| unsafe { clingo_symbolic_atoms_is_valid(table, at, out) })? {
            return Ok(None);
        }
        let literal = get(0, |out| unsafe { clingo_symbolic_atoms_literal(table, at, out) })?;
        Ok((literal != 0).then_some(Lit(literal)))
    }

    /// Whether the grounder found `atom` to be true in every answer set. Ask before the first solve.
    pub fn is_fact(&self, atom: Symbol) -> Result<bool> {
        let (table, atom) = (self.table()?, symbol_table::lock(&self.cancel).and_then(|_table| to_clingo(atom))?);
        let at = get(0, |out| unsafe { clingo_symbolic_atoms_find(table, atom, out) })?;
        Ok(get(false, |out| unsafe { clingo_symbolic_atoms_is_valid(table, at, out) })?
            && get(false, |out| unsafe { clingo_symbolic_atoms_is_fact(table, at, out) })?)
    }

    /// The atoms that some rule can derive, of one predicate or of all. Facts may share a literal.
    pub fn atoms(&self, predicate: Option<Signature>) -> Result<Vec<(Symbol, Lit)>> {
        let table = self.table()?;
        let signature = predicate.map(|Signature { negated, arity, name }| {
            let (name, _table) = (c_string(name.as_str())?, symbol_table::lock(&self.cancel)?);
            get(0, |out| unsafe { clingo_signature_create(name.as_ptr(), arity, !negated, out) })
        });
        let signature = signature.transpose()?;
        let filter = signature.as_ref().map_or(null(), std::ptr::from_ref);
        let mut at = get(0, |out| unsafe { clingo_symbolic_atoms_begin(table, filter, out) })?;
        let mut atoms = Vec::new();
        while get(false, |out| unsafe { clingo_symbolic_atoms_is_valid(table, at, out) })? {
            let literal = get(0, |out| unsafe { clingo_symbolic_atoms_literal(table, at, out) })?;
            if literal != 0 {
                atoms.push((
                    from_clingo(get(0, |out| unsafe { clingo_symbolic_atoms_symbol(table, at, out) })?)?,
                    Lit(literal),
                ));
            }
            at = get(0, |out| unsafe { clingo_symbolic_atoms_next(table, at, out) })?;
        }
        Ok(atoms)
    }
}
